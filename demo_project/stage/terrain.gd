@tool
extends MeshInstance3D
## Draws the HeightMapShape3D of its parent.


func _ready() -> void:
	var shape: HeightMapShape3D = get_parent().shape
	var heights := shape.map_data
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for z in shape.map_depth - 1:
		for x in shape.map_width - 1:
			for corner: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)]:
				var cell := corner + Vector2i(x, z)
				var height := heights[cell.y * shape.map_width + cell.x]
				surface.add_vertex(Vector3(cell.x - (shape.map_width - 1) / 2.0, height, cell.y - (shape.map_depth - 1) / 2.0))
	surface.generate_normals()
	mesh = surface.commit()


## Or the editor would save the mesh into the scene.
func _validate_property(property: Dictionary) -> void:
	if property.name == "mesh":
		property.usage = PROPERTY_USAGE_NONE
