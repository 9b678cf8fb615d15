extends RefCounted
## What every benchmark reports, so that both sides of a comparison are measured alike.


## The process's resident memory in MB, or -1 where there is no /proc.
static func memory() -> float:
	var file := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return -1.0 if file == null else int(file.get_line().split(" ")[1]) * 4096 / 1e6


static func report(result: Dictionary) -> void:
	print("@@result ", JSON.stringify(result))


static func options() -> Dictionary:
	return JSON.parse_string(OS.get_cmdline_user_args()[0])
