package adopt

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// describeResource is [describer.describe] for what an editor writes. That follows the
// script, so any field may be added or left out. A type is given only where the text
// shows it: a slot for an asset may hold a path, a resource or nothing, and Unity writes
// text, numbers and lists of whole numbers alike.
func describeResource(values []doc.Value, depth int) (schema object) {
	const deepest = 4

	all := func(is func(doc.Value) bool) bool { return len(values) > 0 && xslices.Count(values, is) == len(values) }
	switch {
	case all(isPlainNumber):
		return schema.With("type", "number")
	case all(func(v doc.Value) bool { return v.Kind() == doc.Bool }):
		return schema.With("type", "boolean")
	case all(func(v doc.Value) bool { return v.Kind() == doc.List }):
		schema = schema.With("type", "array")
	}
	if depth == deepest {
		return schema
	}
	if items := allChildren(only(doc.List, values)); len(items) > 0 {
		if each := describeResource(items, depth+1); each != nil {
			schema = schema.With("items", each)
		}
	}
	var properties object
	fields := xslices.GroupBy(allChildren(only(doc.Object, values)), keyText)
	for _, same := range fields {
		if key := keyText(same[0]); len(fields) < 200 && !isBookkeeping(key) {
			properties = properties.With(key, describeResource(same, depth+1))
		}
	}
	if properties != nil {
		schema = schema.With("properties", properties)
	}
	return schema
}

func isPlainNumber(v doc.Value) bool {
	const packed = 8 // digits for each item of a list of whole numbers
	return v.Kind() == doc.Number && !strings.HasPrefix(v.Raw(), "{") && (len(v.Raw())%packed != 0 || v.Raw() == "" || strings.Contains(v.Raw(), "."))
}

// isBookkeeping reports whether a field is one that the engine gives every resource.
func isBookkeeping(key string) bool {
	return strings.HasPrefix(key, "$") || strings.HasPrefix(key, "metadata/") || slices.Contains([]string{
		"script", "resource_name", "resource_local_to_scene",
		"m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal",
		"m_GameObject", "m_Enabled", "m_EditorHideFlags", "m_Script", "m_Name", "m_EditorClassIdentifier",
	}, key)
}
