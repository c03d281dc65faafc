package unity

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/unity"
)

// A file is a source while its objects are read.
type file struct {
	*source
	byID map[string]*unity.Object
}

// fileOf indexes a source's objects, and adds a mention for each that repeats an id.
func fileOf(s *source, objects []unity.Object) file {
	f := file{s, make(map[string]*unity.Object, len(objects))}
	for i, o := range objects {
		first := f.byID[o.ID]
		if first == nil {
			f.byID[o.ID] = &objects[i]
			continue
		}
		s.mentions = append(s.mentions, mention{field: field{key: "fileID"}, form: byFileID, at: o.IDAt, text: o.ID, first: first.IDAt})
	}
	return f
}

// addObject adds the mentions in an object's fields.
func (f file) addObject(o unity.Object) {
	common := mention{field: field{class: o.Class, script: o.Script().GUID}, holder: f.nameOf(o)}
	common.assembly, _ = o.Identifier()
	for v := range o.Fields.All() {
		p, isPointer := unity.PointerAt(v)
		if !isPointer && !isBareGUID(v) || p.FileID == "0" {
			continue
		}
		m := common
		switch m.key = keyOf(v); {
		case isPointer && p.GUID == "":
			if f.byID[p.FileID] == nil && o.Class != "" {
				f.add(mention{field: m.field, form: byFileID}, v.Get("fileID"))
			}
		case isPointer && isRedundant(v, o):
		case isPointer:
			m.guid, m.fileID, m.isOverride = p.GUID, p.FileID, v.Key().Text() == "objectReference"
			if m.key == "m_Script" {
				m.fields = scriptFields(o)
			}
			f.add(m, v.Get("guid"))
		case o.Class == "EditorBuildSettings" && v.Key().Text() == "path":
			m.form, m.guid, m.fileID = byBuildPath, v.Parent().Get("guid").Text(), v.Parent().Get("enabled").Text()
			f.add(m, v)
		case v.Key().Text() != "path":
			m.guid = v.Text()
			f.add(m, v)
		}
	}
}

func (f file) add(m mention, at doc.Value) {
	if m.at, m.text = at.Span(), at.Text(); m.form != byGUID || !isBuiltIn(m.guid) {
		f.mentions = append(f.mentions, m)
	}
}

// isBuiltIn reports whether a guid is one of the few that the engine's own assets share.
func isBuiltIn(guid string) bool { return strings.HasPrefix(guid, "0000000000000000") }

// isBareGUID reports whether a value may name an asset with no pointer, as Addressables
// and the list of scenes to build do.
func isBareGUID(v doc.Value) bool {
	if v.Kind() != doc.String {
		return false
	}
	switch v.Key().Text() {
	case "m_AssetGUID":
		return unity.IsGUID(v.Text())
	case "m_GUID":
		return unity.IsGUID(v.Text()) && v.Parent().Get("m_Address").Exists()
	case "path":
		return v.Text() != ""
	}
	return false
}

// keyOf returns the name of the field that holds a value or its list.
func keyOf(v doc.Value) string {
	for v.Parent().Kind() == doc.List && v.Parent().Parent().Exists() {
		v = v.Parent()
	}
	key := v.Key().Text()
	switch key {
	case "objectReference": // an override in an instance of a prefab
		key, _, _ = strings.Cut(v.Parent().Get("propertyPath").Text(), ".Array.")
		key = key[strings.LastIndexByte(key, '.')+1:]
	case "m_AssetGUID", "m_Texture":
		if outer := v.Parent(); outer.Key().Text() == "second" { // a pair, in older files
			return outer.Parent().Get("first").Get("name").Text()
		} else if key == "m_AssetGUID" || outer.Get("m_Offset").Exists() {
			return keyOf(outer)
		}
	}
	return fieldName(key)
}

// fieldName returns the name in a script of the field or the property that a key is for.
func fieldName(key string) string {
	return strings.TrimSuffix(strings.TrimPrefix(key, "<"), ">k__BackingField")
}

// scriptFields returns the fields of an object that follow those which all scripts have.
func scriptFields(o unity.Object) (names []string) {
	keys := o.Fields.Keys()
	for _, key := range keys[max(slices.Index(keys, "m_EditorClassIdentifier"), slices.Index(keys, "m_Name"))+1:] {
		names = append(names, fieldName(key))
	}
	return names
}

// isRedundant reports whether a pointer only repeats the prefab that an instance is made from,
// or overrides a part of it that is no more.
func isRedundant(v doc.Value, o unity.Object) bool {
	if target, _ := unity.PointerAt(v.Parent().Get("target")); target.FileID == "0" && v.Key().Text() == "objectReference" {
		return true
	}
	if o.Class == "PrefabInstance" || o.Class == "Prefab" {
		return !slices.Contains([]string{"m_SourcePrefab", "m_ParentPrefab", "objectReference"}, v.Key().Text())
	}
	return v.Key().Text() == "m_CorrespondingSourceObject" || v.Key().Text() == "m_PrefabParentObject"
}

// nameOf returns the name under which the editor shows an object, or "".
func (f file) nameOf(o unity.Object) string {
	if p, _ := unity.PointerAt(o.Fields.Get("m_GameObject")); f.byID[p.FileID] != nil {
		return f.byID[p.FileID].Fields.Get("m_Name").Text()
	}
	for change := range o.Fields.Get("m_Modification").Get("m_Modifications").Children() {
		if change.Get("propertyPath").Text() == "m_Name" {
			return change.Get("value").Text()
		}
	}
	return ""
}
