# Takes a save through a chain of migrations. Load saves.gd, which adds this
# game's chain.
extends "steps.gd"

var _content = null
var _version_at: Array = []
var _current = null
var _oldest = null
var _unversioned = null
var _migrations: Array = []
var _refs: Array = []


# Returns an up-to-date copy of a parsed save. If the save is refused, it
# returns null, and error has the cause. The save that is given never changes.
func migrate(save):
	error = ""
	if not (save is Dictionary or save is Array):
		_expected("a parsed save", save)
		return null
	_box = [_copy(save)]
	var version = _read_version()
	for migration in _migrations:
		if error == "" and _order(migration["to"], version) > 0:
			_run(migration)
	if error == "" and _content != null:
		_check_ids()
	var migrated = _box.pop_back()
	return migrated if error == "" else null


# A refused save is no fault of the game's, so nothing is pushed. The first cause stands.
func _report(cause: String) -> void:
	if error == "":
		error = cause


func _run(migration: Dictionary) -> void:
	var steps: Array = migration["steps"] + [{"set": _version_at, "value": migration["to"]}]
	for i in range(steps.size()):
		_apply(steps[i])
		if error != "":
			error = "step %d of the migration to version %s: %s" % [i + 1, _string(migration["to"]), error]
			return
	if _select(_version_at).size() == 0:
		_fail("the save has no place for its version at " + _spell(_version_at))


func _read_version():
	var found: Array = _select(_version_at)
	var version = found[0].value if found.size() > 0 and found[0].value != null else _unversioned
	if version == null:
		_fail("the save has no " + _spell(_version_at))
	elif not (_is_number(version) or (version is String and _matches(version, "\\A[0-9]{1,18}(\\.[0-9]{1,18})*\\z"))):
		_expected("a version, such as 10, 12.1 or \"1.4.2\"", version)
	elif (version is String) != (_current is String):
		_fail("the save's version is written %s, but the game writes its own as %s" % [_describe(version), _describe(_current)])
	elif _order(version, _current) > 0:
		_fail("the save is of version %s, newer than the game's %s" % [_string(version), _string(_current)])
	elif _oldest != null and _order(version, _oldest) < 0:
		_fail("the save is of version %s, and the oldest that can be migrated is %s" % [_string(version), _string(_oldest)])
	return version


# Orders two versions of one sort. In dotted text, missing parts count as 0.
func _order(a, b) -> float:
	if not a is String:
		return _compare(a, b)
	var ours: Array = _split(a, ".")
	var theirs: Array = _split(b, ".")
	while ours.size() > 0 or theirs.size() > 0:
		var x: float = _parse_number(ours.pop_front()) if ours.size() > 0 else 0.0
		var y: float = _parse_number(theirs.pop_front()) if theirs.size() > 0 else 0.0
		if x != y:
			return -1.0 if x < y else 1.0
	return 0.0


func _check_ids() -> void:
	for field in _refs:
		var pattern: String = field.get("pattern", "")
		var allowed: Array = field.get("allow", [])
		var noun: String = _join(field["kinds"], " or ")
		for place in _select(field["at"]):
			var value = _subject(place)
			if value == null or allowed.has(value if value is String else _describe(value)):
				continue
			var use = _read_id(value, pattern)
			if use == null and pattern == "":
				_fail("expected one %s id at %s, found %s" % [noun, _spell(_path_of(place)), _describe(value)])
			elif use != null and not allowed.has(use[1]) and not _is_known(field["kinds"], use[1]):
				_fail("no %s \"%s\", which the save has at %s" % [noun, use[1], _spell(_path_of(place))])


func _is_known(kinds: Array, id: String) -> bool:
	for kind in kinds:
		if _content.has_entry(kind, id):
			return true
	return false
