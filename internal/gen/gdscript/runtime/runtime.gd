# What formulas and migrations are made of: the operators and the functions of
# contentc's expressions, on parsed JSON.
extends "numbers.gd"

const _CaseTable = preload("case_table.gd")

var _patterns: Dictionary = {}
var _cases: Array = [] # each letter in upper case, and in lower


func _expected(what: String, value) -> void:
	_fail("expected %s, found %s" % [what, _describe(value)])


func _describe(value) -> String:
	if value is String:
		return "\"" + value + "\""
	if value is bool:
		return "true" if value else "false"
	if _is_number(value):
		return _string(value)
	if value is Array:
		return "a list"
	return "null" if value == null else "an object"


# Types

func _is_nil(value) -> bool:
	return typeof(value) == TYPE_NIL


func _is_id(value) -> bool:
	return value is String or _is_number(value)


# An object is a dictionary, or one of a bearer's tables of ranks.
func _is_object(value) -> bool:
	return value is Dictionary or (typeof(value) == TYPE_OBJECT and not value is _Fraction)


func _number(value):
	if _is_number(value):
		return _exact(value)
	_expected("a number", value)
	return 0


func _whole(value) -> int:
	var x = _number(value)
	if x is int:
		return x
	_expected("a whole number", value)
	return 0


func _truth(value) -> bool:
	if value is bool:
		return value
	_expected("true or false", value)
	return false


func _text(value) -> String:
	if value is String:
		return value
	_expected("text", value)
	return ""


func _list(value) -> Array:
	if value is Array:
		return value
	if value != null:
		_expected("a list", value)
	return []


func _members(value) -> Dictionary:
	if value is Dictionary:
		return value
	if _is_object(value):
		return value.members
	if value != null:
		_expected("an object", value)
	return {}


func _type(value) -> String:
	if _is_number(value):
		return "int" if _is_whole(_exact(value)) else "float"
	if value is String:
		return "string"
	if value is bool:
		return "bool"
	if value is Array:
		return "array"
	return "nil" if value == null else "map"


# Numbers

func _clamp(x, least, most):
	if _cmp(least, most) > 0:
		_fail("cannot clamp: the minimum, %s, is above the maximum, %s" % [_string(least), _string(most)])
	return least if _cmp(x, least) < 0 else (most if _cmp(x, most) > 0 else x)


func _min(values: Array):
	return _extreme(values, -1)


func _max(values: Array):
	return _extreme(values, 1)


func _extreme(values: Array, direction: int):
	var best = null
	for value in values:
		for item in (value if value is Array else [value]):
			var x = _number(item)
			if best == null or _cmp(x, best) == direction:
				best = x
	if best == null:
		_fail("an empty list has no least or greatest number")
		return 0
	return best


func _pow(base, exponent):
	return _power(base, _whole(exponent))


func _plus(a, b):
	if a is String:
		return a + _text(b)
	return _add(_number(a), _number(b))


func _compare(a, b) -> int:
	if a is int and b is int:
		return 1 if a > b else (-1 if a < b else 0)
	if a is String:
		var other: String = _text(b)
		return 0 if a == other else (-1 if a < other else 1)
	return _cmp(_number(a), _number(b))


func _equal(a, b) -> bool:
	if _is_number(a) and _is_number(b):
		return _compare(a, b) == 0
	if _is_object(a) and _is_object(b):
		var ours: Dictionary = _members(a)
		var theirs: Dictionary = _members(b)
		for key in ours:
			if not theirs.has(key) or not _equal(ours[key], theirs[key]):
				return false
		return ours.size() == theirs.size()
	if a is Array and b is Array:
		if a.size() != b.size():
			return false
		for i in range(a.size()):
			if not _equal(a[i], b[i]):
				return false
		return true
	return typeof(a) == typeof(b) and a == b


# Lists and objects

func _at(from, key):
	if from is Array:
		var i: int = _whole(key)
		return from[i] if i >= -from.size() and i < from.size() else null
	if from == null or (key == null and _is_object(from)):
		return null
	if from is Dictionary:
		return from.get(_string(key))
	if _is_object(from):
		return from.members.get(_string(key), from.fallback)
	_expected("a list or an object", from)
	return null


func _in(item, container) -> bool:
	if _is_object(container):
		return _is_id(item) and (_members(container).has(_string(item)) or _at(container, item) != null)
	for other in _list(container):
		if _equal(item, other):
			return true
	return false


func _object(keys_and_values: Array) -> Dictionary:
	var made: Dictionary = {}
	for i in range(0, keys_and_values.size(), 2):
		made[_string(keys_and_values[i])] = keys_and_values[i + 1]
	return made


func _range(from, to) -> Array:
	var numbers: Array = []
	var start: int = _whole(from)
	var gap = _sub(_whole(to), start)
	if _cmp(gap, 1000000) >= 0:
		_fail("a range may hold a million numbers at most")
		return numbers
	while _cmp(numbers.size(), gap) <= 0:
		numbers.append(start + numbers.size())
	return numbers


func _sum(list):
	var total = 0
	for item in _list(list):
		total = _add(total, _number(item))
	return total


func _first(list):
	return _at(_list(list), 0)


func _last(list):
	return _at(_list(list), -1)


func _concat(lists: Array) -> Array:
	var items: Array = []
	for list in lists:
		for item in _list(list):
			items.append(item)
	return items


func _uniq(list) -> Array:
	var kept: Array = []
	var seen: Dictionary = {} # texts and whole numbers, so that a long list of ids is quick
	for item in _list(list):
		if item is String or _type(item) == "int":
			var key: String = _type(item) + _string(item)
			if not seen.has(key):
				kept.append(item)
			seen[key] = true
		elif not _in(item, kept):
			kept.append(item)
	return kept


func _len(value) -> int:
	if value is String:
		return value.length()
	return _members(value).size() if _is_object(value) else _list(value).size()


func _keys(value) -> Array:
	return _members(value).keys()


func _values(value) -> Array:
	return _members(value).values()


# Text

func _string(value) -> String:
	if value is String or value is int:
		return str(value)
	return _exact_text(_number(value))


func _contains(text: String, part: String) -> bool:
	return part == "" or text.find(part) >= 0


func _starts_with(text: String, prefix: String) -> bool:
	return prefix == "" or text.begins_with(prefix)


func _ends_with(text: String, suffix: String) -> bool:
	return suffix == "" or text.ends_with(suffix)


func _trim_prefix(text: String, prefix: String) -> String:
	return text.trim_prefix(prefix)


func _trim_suffix(text: String, suffix: String) -> String:
	return text.trim_suffix(suffix)


func _lower(text: String) -> String:
	return _recase(text, 1)


func _upper(text: String) -> String:
	return _recase(text, 0)


func _recase(text: String, lower: int) -> String:
	if _cases.size() == 0:
		_cases = [_case_map(0), _case_map(1)]
	var made: String = ""
	for letter in text:
		made += _cases[lower].get(letter, letter)
	return made


func _case_map(lower: int) -> Dictionary:
	var rows: Array = _CaseTable.ROWS
	var letters: Dictionary = {}
	for i in range(0, rows.size(), 4):
		var alternates: bool = rows[i + 2] > 0x10FFFF
		for c in range(rows[i], rows[i + 1] + 1):
			if char(c + 0x10000) != char(c) or c <= 0xFFFF: # on Windows, Godot 3 has 16 bits for a letter
				letters[char(c)] = char(c - (c - rows[i]) % 2 + lower if alternates else c + rows[i + 2 + lower])
	return letters


func _split(text: String, separator: String) -> Array:
	if separator != "":
		return Array(text.split(separator))
	var letters: Array = []
	for letter in text:
		letters.append(letter)
	return letters


func _join(list, separator: String) -> String:
	var items: Array = _list(list)
	var text: String = ""
	for i in range(items.size()):
		text += (separator if i > 0 else "") + _string(items[i])
	return text


func _search(text: String, pattern: String):
	if not _patterns.has(pattern):
		var compiled = RegEx.new()
		if compiled.compile(pattern) != OK:
			_fail("this engine cannot compile the pattern " + pattern)
			return null
		_patterns[pattern] = compiled
	return _patterns[pattern].search(text)


func _matches(text: String, pattern: String) -> bool:
	return _search(text, pattern) != null
