# The steps of a migration. Each looks at the save as it was before the step,
# and only then changes it.
#
# A step is a dictionary like the one in its migration's file. Its "when" and
# "expr" name functions of (value, parent, save).
extends "places.gd"

const _NUMERIC_ID = "\\A(?!-0\\z)-?(0|[1-9][0-9]*)(\\.[0-9]*[1-9])?\\z"


func _apply(step: Dictionary) -> void:
	if step.has("rename"):
		_rename(step)
	elif step.has("move"):
		_move(step)
	elif step.has("delete"):
		_remove(_targets(step, _select(step["delete"])))
	else:
		_write(step)


func _chosen(step: Dictionary, value, parent) -> bool:
	return not step.has("when") or call(step["when"], value, parent, _box[0])


func _subject(place: _Place):
	return place.key if place.is_key else place.value


func _targets(step: Dictionary, places: Array) -> Array:
	var chosen: Array = []
	for place in places:
		if _chosen(step, _subject(place), null if place.parent == null else place.holder):
			chosen.append(place)
	return chosen


# Applies a "set" or a "default".
func _write(step: Dictionary) -> void:
	var path: Array = step["set" if step.has("set") else "default"].duplicate()
	var names: Array = []
	while path.size() > 0 and path.back() is String and not (path.size() > 1 and _is_mark(path[-2], DEEP)):
		names.push_front(path.pop_back())
	var writes: Array = []
	var replaced: Dictionary = {}
	for base in _select(path):
		var found: Array = _descend(base, names)
		var reached: _Place = found[0]
		var missing: int = found[1].size()
		var old = reached.value if missing == 0 else null
		var parent = reached.holder if missing == 0 else (reached.value if missing == 1 else null)
		var closed: bool = step.has("default") if missing == 0 else reached.value == null
		if closed or _covers(replaced, reached) or not _chosen(step, old, parent):
			continue
		var value = _copy(call(step["expr"], old, parent, _box[0]), true) if step.has("expr") else _copy(step["value"])
		if missing == 0 and not _equal(old, value):
			replaced[reached.address] = true
		writes.append([reached, found[1], value])
	for write in writes:
		_put(write[0], write[1], write[2])


func _move(step: Dictionary) -> void:
	var shared: int = _shared(step["move"], step["to"])
	# Where only the last name differs, changing the key keeps the value's place.
	var beside: bool = step["move"].size() == shared + 1 and step["to"].size() == shared + 1
	beside = beside and step["move"].back() is String and step["to"].back() is String
	var lifted: Array = []
	var goals: Array = []
	for place in _targets(step, _select(step["move"])):
		var from: Array = _path_of(place)
		var to: Array = _pair_wildcards(step, from)
		if _equal(from, to):
			continue
		if beside and not place.holder.has(to.back()):
			_rekey(place.holder, {place.key: to.back()})
		elif to.size() > from.size() and max(_shared(from, to), shared) == from.size():
			# It moves into itself, so it is wrapped where it stands.
			for _step in from:
				to.pop_front()
			place.holder[place.key] = null
			_put(place, to, place.value)
		else:
			lifted.append(place)
			goals.append(to)
	_remove(lifted)
	var landings: Array = []
	for to in goals:
		landings.append(_descend(_root(), to))
	for i in range(lifted.size()):
		var value = lifted[i].value
		if landings[i][1].size() == 0:
			value = _collide(step, [landings[i][0].value, value], goals[i])
		_put(landings[i][0], landings[i][1], value)


# How many steps two paths begin with in common.
func _shared(a: Array, b: Array) -> int:
	var count: int = 0
	while count < a.size() and count < b.size() and _equal(a[count], b[count]):
		count += 1
	return count


func _pair_wildcards(step: Dictionary, from: Array) -> Array:
	var matched: Array = []
	for i in range(from.size()):
		if step["move"][i] is Array:
			matched.append(from[i])
	var to: Array = []
	for part in step["to"]:
		to.append(matched.pop_front() if part is Array else part)
	return to


# What comes of values that claim one place. The one that was there is first.
func _collide(step: Dictionary, values: Array, path: Array):
	var rule: String = step.get("collide", "")
	if rule == "sum":
		return _snap(_sum(values))
	if rule == "":
		_fail("%s is taken" % _spell(path))
	return values.back() if rule == "replace" else values[0]


# The [prefix, id, suffix] that a value holds, or null.
func _read_id(value, pattern: String):
	if not _is_id(value):
		return null
	var text: String = _string(value)
	if pattern == "":
		return ["", text, ""]
	var found = _search(text, pattern)
	if found == null or found.get_start(1) < 0:
		return null
	var end: int = found.get_end(1)
	return [text.substr(0, found.get_start(1)), found.get_string(1), text.substr(end, text.length() - end)]


func _rename(step: Dictionary) -> void:
	var table: Dictionary = step["table"]
	var pattern: String = step.get("pattern", "")
	var listed: Dictionary = {}
	for path in step["rename"]:
		for place in _select(path):
			var use = _read_id(_subject(place), pattern)
			if use != null and table.has(use[1]):
				listed[place.address + ("~" if place.is_key else ".")] = place

	var gone: Dictionary = {}
	var renamed: Array = []
	for place in _targets(step, listed.values()):
		var parts: Array = _read_id(_subject(place), pattern)
		if table[parts[1]] == null:
			var dropped: _Place = _dropped_with(place)
			gone[dropped.address] = dropped
		else:
			renamed.append([place, parts[0] + table[parts[1]] + parts[2]])

	var objects: Dictionary = {} # [an object's place, its new keys], by address
	for pair in renamed:
		var at: _Place = pair[0]
		if _covers(gone, at):
			continue
		if at.is_key:
			if not objects.has(at.parent.address):
				objects[at.parent.address] = [at.parent, {}]
			objects[at.parent.address][1][at.key] = pair[1]
		elif _is_number(at.value) and _matches(pair[1], _NUMERIC_ID):
			at.holder[at.key] = _parse_number(pair[1])
		else:
			at.holder[at.key] = pair[1]
	_remove(gone.values())
	for pair in objects.values():
		_rename_keys(step, pair[0], pair[1])


# What goes with an id: a key's member, else the nearest list item, else its own member.
func _dropped_with(place: _Place) -> _Place:
	var item: _Place = place
	while not place.is_key and item.parent != null:
		if item.holder is Array:
			return item
		item = item.parent
	return place


func _rename_keys(step: Dictionary, place: _Place, names: Dictionary) -> void:
	var members: Dictionary = place.value
	var claims: Dictionary = {}
	for key in members:
		if names.has(key):
			var to: String = names[key]
			if not claims.has(to):
				claims[to] = [to] if members.has(to) and not names.has(to) else []
			claims[to].append(key)
	for claimed in claims:
		var rivals: Array = claims[claimed]
		if rivals.size() > 1:
			var values: Array = []
			var winner: String = rivals.back() if step.get("collide", "") == "replace" else rivals[0]
			for rival in rivals:
				values.append(members[rival])
				if rival != winner:
					members.erase(rival)
			members[winner] = _collide(step, values, _path_of(place) + [claimed])
	_rekey(members, names)
