extends "../rig_driver.gd"
## Drives an AnimatedSprite2D.

const Frames := preload("frames.gd")

var _sprite: AnimatedSprite2D
var _frames: SpriteFrames
var _own_rate: float
## The clip that the runtime asked for, until the game plays another.
var _clip := &""
var _repeats := false


func _init(animator: Node, sprite: AnimatedSprite2D, results: PackedFloat64Array) -> void:
	super(animator, sprite, results)
	_sprite = sprite
	_frames = sprite.sprite_frames
	_own_rate = sprite.speed_scale
	for pair in _connections():
		pair[0].connect(pair[1])


func describe_found() -> String:
	if not _sprite.is_playing() or _sprite.has_meta(_LEFT_OVER):
		return super()
	return JSON.stringify({clip = _sprite.animation, position = Frames.position_of(_sprite), rate = absf(_sprite.get_playing_speed())})


func play(clip: StringName, from: float, rate: float, _blend: float, repeats: bool) -> void:
	# A SpriteFrames does not tell of a clip that it loses.
	if not _frames.has_animation(clip) or _frames.get_frame_count(clip) == 0:
		_on_changed()
		return
	_clip = clip
	_repeats = repeats
	_watch_loops(not repeats)
	_sprite.speed_scale = rate
	_sprite.play(clip)
	if _clip == clip:
		Frames.seek(_sprite, from)


func turn(clip: StringName, rate: float, repeats: bool) -> void:
	var is_sound := _frames.has_animation(clip) and _frames.has_animation(_sprite.animation)
	var length := Frames.length_of(_frames, _sprite.animation) if is_sound else 0.0
	play(clip, Frames.position_of(_sprite) / length * Frames.length_of(_frames, clip) if length > 0.0 else 0.0, rate, 0.0, repeats)


func set_rate(rate: float) -> void:
	_sprite.speed_scale = rate


## It rests while nobody sees it.
func set_smooth(is_smooth: bool) -> void:
	_sprite.set_process_internal(is_smooth and _sprite.is_playing())


func _connections() -> Array[Array]:
	return [
		[_sprite.animation_changed, _on_clip_changed],
		[_sprite.animation_finished, _on_finished],
		[_sprite.sprite_frames_changed, _on_changed],
	]


func _hand_back() -> void:
	for pair in _connections():
		pair[0].disconnect(pair[1])
	_watch_loops(false)
	_sprite.speed_scale = _own_rate
	set_smooth(true)
	var unmark := _sprite.remove_meta.bind(_LEFT_OVER)
	_sprite.set_meta(_LEFT_OVER, true)
	if not _sprite.animation_changed.is_connected(unmark):
		_sprite.animation_changed.connect(unmark, CONNECT_ONE_SHOT)


## Only for a clip that plays once, or a crowd's walks would each call a script as they come round.
func _watch_loops(is_wanted: bool) -> void:
	if is_wanted == _sprite.animation_looped.is_connected(_on_looped):
		return
	if is_wanted:
		_sprite.animation_looped.connect(_on_looped)
	else:
		_sprite.animation_looped.disconnect(_on_looped)


func _on_clip_changed() -> void:
	if _sprite.animation == _clip or _sprite.sprite_frames != _frames:
		return
	_clip = &""
	_sprite.speed_scale = _own_rate
	_yield_to_game(_sprite.animation, absf(_sprite.get_playing_speed()))


func _on_finished() -> void:
	if _repeats and _sprite.animation == _clip:
		_sprite.play()


## Godot makes each new clip loop, a death too, and the SpriteFrames is shared with whatever else uses it.
func _on_looped() -> void:
	if _sprite.animation == _clip:
		_sprite.speed_scale = 0.0
		_sprite.frame = _frames.get_frame_count(_clip) - 1
