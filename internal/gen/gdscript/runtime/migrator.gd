# Takes a save through a chain of migrations. Load saves.gd, which adds this
# game's chain.
extends "steps.gd"

const ContentcContainer = preload("container.gd")
const _DOTTED = "\\A([0-9]{1,19}(?:\\.[0-9]{1,19})*)(?:-([0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*))?(?:\\+[0-9A-Za-z.-]+)?\\z"

var _content = null
var _version_at: Array = []
var _labels: Array = [] # every version in order, if they have none of their own
var _current = null
var _oldest = null
var _unversioned = null
var _migrations: Array = []
var _refs: Array = []


# Returns a save's bytes up to date, in the base64, gzip or zlib that they came
# in. If the save is refused, it returns null, and error has the cause.
func migrate_bytes(data):
	var container = ContentcContainer.new()
	var text: String = container.unwrap(data)
	error = container.error
	var migrated = _migrate_json(text) if error == "" else null
	if migrated == null:
		return null
	return data if migrated == text else container.wrap_again(migrated)


# Does the same for a save's text, which is JSON or base64.
func migrate_text(text: String):
	var container = ContentcContainer.new()
	var data = migrate_bytes(container.encode(text))
	return null if data == null else container.decode(data)


# Does the same for a parsed save, and returns a copy. The one given never changes.
# In Godot 4, write it with JSON.stringify(save, "", false, true): the defaults sort
# its keys and drop the last digits of its numbers.
func migrate(save):
	error = ""
	if not (save is Dictionary or save is Array):
		_expected("a parsed save", save)
		return null
	_is_parsed = true
	_has_ints = _holds_int(save)
	_box = [_copy(save)]
	_top = _Spacing.new()
	_run_chain()
	var migrated = _box.pop_back()
	_top = null
	return migrated if error == "" else null


func _holds_int(value) -> bool:
	if value is Array or value is Dictionary:
		for child in (value.values() if value is Dictionary else value):
			if _holds_int(child):
				return true
	return value is int


func _migrate_json(text: String):
	_is_parsed = false
	_top = _Spacing.new()
	_box = [_read_json(text, _top)]
	if error == "" and _run_chain() > 0 and error == "":
		text = _write_json(_box[0], _top)
	_box.clear()
	_top = null
	return text if error == "" else null


# Returns how many migrations the save needed.
func _run_chain() -> int:
	var version = _read_version()
	var count: int = 0
	for migration in _migrations:
		if error == "" and _order(migration["to"], version) > 0:
			_run(migration)
			count += 1
	if error == "" and _content != null:
		_check_ids()
	return count


# A refused save is no fault of the game's, so nothing is pushed. The first cause stands.
func _report(cause: String) -> void:
	if error == "":
		error = cause


func _run(migration: Dictionary) -> void:
	# A stamp is an int even in a parsed save, so that Godot writes no ".0" after it.
	var steps: Array = migration["steps"] + [{"set": _version_at, "value": migration["to"], "stamp": true}]
	for i in range(steps.size()):
		_apply(steps[i])
		if error != "":
			error = "step %d of the migration to version %s: %s" % [i + 1, _string(migration["to"]), error]
			return
	if _select(_version_at).size() == 0:
		_fail("the save has no place for its version at " + _spell(_version_at))


func _read_version():
	var found: Array = _select(_version_at)
	for place in found:
		_touch(place)
	var version = found[0].value if found.size() > 0 and found[0].value != null else _unversioned
	if version == null:
		_fail("the save has no " + _spell(_version_at))
	elif _labels.size() > 0 and not _labels.has(version):
		_expected("a version that the game knows, such as " + _describe(_current), version)
	elif _labels.size() == 0 and not (_is_number(version) or (version is String and _matches(version, _DOTTED))):
		_expected("a version, such as 10, 12.1 or \"1.4.2\"", version)
	elif (version is String) != (_current is String):
		_fail("the save's version is written %s, but the game writes its own as %s" % [_describe(version), _describe(_current)])
	elif _order(version, _current) > 0:
		_fail("the save is of version %s, newer than the game's %s" % [_string(version), _string(_current)])
	elif _oldest != null and _order(version, _oldest) < 0:
		_fail("the save is of version %s, and the oldest that can be migrated is %s" % [_string(version), _string(_oldest)])
	return version


# Orders two versions of one sort.
func _order(a, b) -> int:
	if not a is String:
		return _compare(a, b)
	var ours = _labels.find(a) if _labels.size() > 0 else _sort_key(a)
	var theirs = _labels.find(b) if _labels.size() > 0 else _sort_key(b)
	return int(ours > theirs) - int(ours < theirs)


# Text that sorts as a dotted version does: as in SemVer, but with rc2 below rc10.
func _sort_key(version: String) -> String:
	var found = _search(version, _DOTTED)
	if found == null:
		return ""
	var key: String = _search(found.get_string(1), "\\A(.+?)(\\.0+)*\\z").get_string(1)
	for word in _split(found.get_string(2) if found.get_string(2) != "" else "~", "."):
		key += (" !" if _matches(word, "\\A[0-9]+\\z") else " ") + word
	var padded: String = ""
	for run in _find_ids(key, "([0-9]+|[^0-9]+)"):
		padded += ("0".repeat(int(max(20 - run[2].length(), 0))) if _matches(run[2], "[0-9]") else "") + run[2]
	return padded


func _check_ids() -> void:
	for field in _refs:
		var pattern: String = field.get("pattern", "")
		var allowed: Array = field.get("allow", [])
		var noun: String = _join(field["kinds"], " or ")
		var count: int = _content.all(field["kinds"][0]).size() if field.has("by_index") else -1
		for place in _select(field["at"]):
			var value = _subject(place)
			if value == null or allowed.has(value if value is String else _describe(value)):
				continue
			if _is_id(value):
				for id in _find_ids(_string(value), pattern):
					if allowed.has(id[2]):
						continue
					if count >= 0 and not (_matches(id[2], "\\A(0|[1-9][0-9]{0,8})\\z") and int(id[2]) < count):
						_fail("no %s at index %s, which the save has at %s" % [noun, id[2], _spell(_path_of(place))])
					elif count < 0 and not _is_known(field["kinds"], id[2]):
						_fail("no %s \"%s\", which the save has at %s" % [noun, id[2], _spell(_path_of(place))])
			elif pattern == "":
				_fail("expected one %s id at %s, found %s" % [noun, _spell(_path_of(place)), _describe(value)])


func _is_known(kinds: Array, id: String) -> bool:
	for kind in kinds:
		if _content.has_entry(kind, id):
			return true
	return false
