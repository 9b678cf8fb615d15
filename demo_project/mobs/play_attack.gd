extends AnimationPlayer
## The "attack" animation has a method track that calls the Mob's animation_hit().


func _on_attack_phase_changed(phase: String) -> void:
	if phase == "wind_up":
		stop()
		play("attack")
