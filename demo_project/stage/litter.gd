extends MultiMeshInstance3D
## Stones and tufts of grass, for looks alone.

const COLORS: Array[Color] = [Color("5d8a4a"), Color("79a352"), Color("4c7340"), Color("9a9ca3")]


func _init(ground := Vector3.ONE, count := 0) -> void:
	var tuft := CylinderMesh.new()
	tuft.top_radius = 0.02
	tuft.bottom_radius = 0.14
	tuft.height = 0.3
	tuft.radial_segments = 5
	tuft.material = StandardMaterial3D.new()
	tuft.material.vertex_color_use_as_albedo = true
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = tuft
	multimesh.instance_count = count
	for index in count:
		var is_stone := index % 4 == 3
		var size := Vector3(1.8, 0.5, 1.5) if is_stone else Vector3.ONE * randf_range(0.6, 1.3)
		var place := Vector3((randf() - 0.5) * (ground.x - 1), 0.14 * size.y, (randf() - 0.5) * (ground.z - 1))
		multimesh.set_instance_transform(index, Transform3D(Basis(Vector3.UP, randf() * TAU).scaled(size), place))
		multimesh.set_instance_color(index, COLORS[index % 4])
