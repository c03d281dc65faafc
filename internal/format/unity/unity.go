// Package unity reads the YAML in which Unity saves assets, prefabs, scenes and their
// .meta files.
//
// That is a small part of YAML, with departures which a library refuses: "stripped"
// after an anchor, a tag directive that holds for all documents, empty and repeated
// keys, and quoted text that runs on at any indent. [Parse] gives a file as it is
// written. [Read] makes entries of that, in which a guid is the path of its asset.
package unity

import (
	"cmp"
	"path"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// Extensions are those of the files that Unity writes as YAML, in lower case.
var Extensions = []string{
	".asset", ".prefab", ".unity", ".meta", ".mat", ".anim", ".controller", ".overridecontroller", ".playable", ".mixer",
	".spriteatlas", ".spriteatlasv2", ".terrainlayer", ".guiskin", ".fontsettings", ".flare",
}

// IsBinary reports whether a file's bytes are Unity's binary form, which it uses for
// terrain and baked light even in a project that is saved as text.
func IsBinary(source string) bool { return strings.HasPrefix(source, "\x00\x00") }

// Read reads a file's one object, or else a list of them. Each has its class as its
// [doc.TypeKey]. Stripped objects, which only stand for another file's, are left out.
func Read(file *doc.File, assets *Assets) (*doc.Doc, []diag.Finding) {
	if empty := file.CheckEmpty(); empty != nil {
		return nil, empty
	}
	r := reader{Builder: doc.NewBuilder(file), index: assets.indexFor(file.Name)}
	file.Literal, file.PartSpan = r.index.literal, partSpan
	parsed, fault := Parse(file)
	if fault != nil {
		return nil, []diag.Finding{*fault}
	}
	if len(parsed) == 1 {
		r.object(parsed[0], false)
		return r.Doc(), nil
	}
	r.Open(doc.List, 0)
	for _, o := range parsed {
		if !o.Stripped {
			r.object(o, true)
		}
	}
	r.Close(len(file.Source))
	return r.Doc(), nil
}

type reader struct {
	*doc.Builder
	index *index
}

func (r reader) object(o Object, withID bool) {
	if o.Class == "" {
		r.value(o.Fields)
		return
	}
	start := doc.Span{Start: o.ClassAt.Start, End: o.ClassAt.Start}
	r.Open(doc.Object, start.Start)
	r.Key(start, doc.TypeKey)
	r.Scalar(doc.String, o.ClassAt, cmp.Or(r.scriptClass(o), o.Class))
	if withID {
		r.Key(start, "$fileID")
		r.Scalar(doc.Number, o.IDAt, o.ID)
	}
	r.members(o.Fields)
	r.Close(max(o.ClassAt.End, o.Fields.Span().End))
}

// scriptClass returns the class of an object's script, which Unity wants the script's
// file to be named for, or "".
func (r reader) scriptClass(o Object) string {
	if name, ok := strings.CutSuffix(r.index.pathOf(o.Script().GUID), ".cs"); ok {
		return path.Base(name)
	}
	_, class := o.Identifier()
	return class
}

func (r reader) members(v doc.Value) {
	for key, member := range v.Members() {
		r.Key(member.Key().Span(), key)
		r.value(member)
	}
}

func (r reader) value(v doc.Value) {
	switch p, isPointer := PointerAt(v); {
	case isPointer && p.FileID == "0":
		r.Scalar(doc.Null, v.Span(), "null")
	case isPointer && p.GUID == "":
		r.Scalar(doc.Number, v.Span(), p.FileID)
	case isPointer:
		r.Scalar(doc.String, v.Span(), cmp.Or(r.index.pathOf(p.GUID), p.GUID))
	case v.Kind() == doc.Object:
		r.Open(doc.Object, v.Span().Start)
		r.members(v)
		r.Close(v.Span().End)
	case v.Kind() == doc.List:
		r.Open(doc.List, v.Span().Start)
		for item := range v.Children() {
			r.value(item)
		}
		r.Close(v.Span().End)
	default:
		r.Scalar(v.Kind(), v.Span(), v.Text())
	}
}
