package gen

import (
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// Classes are the records of a whole game, which become classes of one namespace.
type Classes struct {
	Of  map[*project.Kind]*Record // for the kinds that have one
	All []*Record                 // each before those inside it

	// Findings name the values that their fields cannot hold, and that an engine
	// would so fail to load: huge numbers, and faults that a baseline excuses.
	Findings []diag.Finding

	names map[string]string
}

// NewClasses gathers and names a game's records.
func NewClasses(content *project.Project, reserved func(string) bool) *Classes {
	c := &Classes{Of: map[*project.Kind]*Record{}}
	for _, k := range content.DataKinds() {
		record := Records(k)
		if record == nil {
			continue
		}
		c.Of[k] = record
		c.add(record)
		for _, e := range k.Entries {
			if IsBuilt(e) {
				c.checkFields(e, e.Value, record)
			}
		}
	}
	names := xslices.Map(c.All, func(record *Record) string { return record.Name + classSuffix })
	c.names = Identifiers(names, Pascal, reserved)
	return c
}

// classSuffix keeps a class apart from those of the runtime and of the engine.
const classSuffix = "_record"

// Name returns the identifier of a record's class.
func (c *Classes) Name(record *Record) string { return c.names[record.Name+classSuffix] }

func (c *Classes) add(record *Record) {
	c.All = append(c.All, record)
	for _, field := range record.Fields {
		for shape := &field.Shape; shape != nil; shape = shape.Elem {
			if shape.Record != nil {
				c.add(shape.Record)
			}
		}
	}
}

const mustFit = "a typed record must match its schema, so this must be fixed even if the baseline lists it"

func (c *Classes) checkFields(e *project.Entry, object doc.Value, record *Record) {
	for _, field := range record.Fields {
		switch v := object.Get(field.Key); {
		case v.Kind() > doc.Null || v.Exists() && field.Required:
			c.check(e, v, field.Shape)
		case field.Required && field.Shape.Kind != ShapeAny && !field.Shape.Nullable:
			c.refusef(e, object, "cannot translate an object with no %s: %s", doc.Quote(field.Key), mustFit)
		}
	}
}

func (c *Classes) check(e *project.Entry, v doc.Value, shape Shape) {
	written := [...]doc.Kind{
		ShapeBool: doc.Bool, ShapeInt: doc.Number, ShapeNumber: doc.Number, ShapeText: doc.String,
		ShapeList: doc.List, ShapeMap: doc.Object, ShapeRecord: doc.Object,
	}
	switch {
	case shape.Kind == ShapeAny, shape.Nullable && v.Kind() == doc.Null:
	case v.Kind() != written[shape.Kind]:
		c.refusef(e, v, "cannot translate %s: %s", v.Describe(), mustFit)
	case v.Kind() == doc.Number:
		if fault := numberFault(v, shape.Kind == ShapeInt); fault != "" {
			c.refusef(e, v, "cannot translate %s: %s", v.Describe(), fault)
		}
	case shape.Record != nil:
		c.checkFields(e, v, shape.Record)
	case shape.Elem != nil:
		for child := range v.Children() {
			c.check(e, child, *shape.Elem)
		}
	}
}

// numberFault says why a field cannot hold a number, or returns "".
func numberFault(v doc.Value, whole bool) string {
	if fault := DoubleFault(expr.FromDoc(v)); fault != "" {
		return fault
	}
	n, _ := v.Num()
	switch _, fits := n.Int64(); {
	case !whole && fits && !SurvivesDouble(n):
		return `a double would round it; give it the type "integer" in the schema`
	case !whole || fits:
		return ""
	case n.IsInt():
		return `it is too large for a 64-bit integer; give it the type "number" or "string" in the schema`
	}
	return mustFit
}

func (c *Classes) refusef(e *project.Entry, at doc.Value, format string, args ...any) {
	c.Findings = append(c.Findings, at.ErrorfIn(e.Value, diag.Generate, format, args...))
}
