package catalog

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
)

// An operand is a sort of expression, as far as that decides where it may stand.
type operand uint8

const (
	literal       operand = iota
	computed              // a variable or a call
	included              // a message, a term or a placeable
	termAttribute         // which is for selecting only
)

// enter passes over an opening bracket.
func (p *fluentParser) enter() {
	if p.open = append(p.open, p.at); len(p.open) > doc.MaxDepth {
		p.fail(p.here(), "this is nested more than %d deep", doc.MaxDepth)
		return
	}
	p.at++
}

func (p *fluentParser) leave(bracket string) {
	p.blank()
	p.expect(bracket)
	p.open = p.open[:len(p.open)-1]
}

func (p *fluentParser) placeable() {
	p.enter()
	p.blank()
	start, before := p.at, p.uses
	sort := p.expression()
	at := doc.Span{Start: start, End: p.at}
	p.blank()
	switch selects := p.accept("->"); {
	case selects && sort == included:
		p.fail(at, "only a variable, a call, a literal or a term's attribute can select a variant")
	case selects:
		p.selectors = append(p.selectors, slices.Concat(cut(&p.variables, before.variables), cut(&p.arguments, before.arguments))...)
		p.variants(at)
	case sort == termAttribute:
		p.fail(at, "a term's attribute can only select a variant")
	}
	p.leave("}")
}

func (p *fluentParser) variants(selector doc.Span) {
	defaults := 0
	for p.blank() && (p.has("[") || p.has("*")) {
		start := p.at
		if p.accept("*") {
			defaults++
		}
		p.expect("[")
		if p.blank(); !p.number() {
			p.identifier()
		}
		p.blank()
		p.expect("]")
		if key := p.since(start); p.pattern().text == "" {
			p.fail(key.at, `this variant has no text; write {""} for an empty one`)
		}
	}
	switch {
	case p.has("[") || p.has("*"):
		p.fail(p.here(), "each variant must be on a line of its own")
	case !p.has("}"):
		p.unexpected(`a variant such as "[one]"`)
	case defaults != 1:
		p.fail(selector, `exactly one of the variants must be marked with "*" as the default`)
	}
}

func (p *fluentParser) expression() operand {
	start := p.at
	switch {
	case p.quoted() || p.number():
		return literal
	case p.has("{"):
		p.placeable()
		return included
	case p.accept("$"):
		p.variables = append(p.variables, p.identifier())
		return computed
	case !p.has("-") && !p.atLetter():
		p.unexpected("a variable, a name, a number or text in quotes")
		return literal
	}
	isTerm := p.accept("-")
	name := p.identifier()
	hasAttribute := p.accept(".")
	if hasAttribute {
		p.identifier()
	}
	reference := p.since(start)
	before := p.uses
	if p.call() && !isTerm {
		if name.text != "NUMBER" && name.text != "DATETIME" {
			p.arguments = append(p.arguments, cut(&p.variables, before.variables)...)
		}
		if hasAttribute || name.text != strings.ToUpper(name.text) {
			p.fail(reference.at, "a function's name must be in capitals")
		}
		return computed
	}
	if p.references = append(p.references, reference); isTerm && hasAttribute {
		return termAttribute
	}
	return included
}

// cut takes from a list, and returns, what it has gained since it was as before.
func cut(list *[]word, before []word) (gained []word) {
	*list, gained = (*list)[:len(before)], (*list)[len(before):]
	return gained
}

// call reads the arguments of a call, if they follow.
func (p *fluentParser) call() (isCall bool) {
	from := p.at
	if p.blank(); !p.has("(") {
		p.at = from
		return false
	}
	p.enter()
	named := map[string]bool{}
	for p.blank(); !p.has(")"); p.blank() {
		p.argument(named)
		if p.blank(); !p.accept(",") {
			break
		}
	}
	p.leave(")")
	return true
}

func (p *fluentParser) argument(named map[string]bool) {
	start := p.at
	if p.atLetter() {
		name := p.identifier()
		if p.blank(); p.accept(":") {
			if named[name.text] {
				p.fail(name.at, "the argument %s is given twice", doc.Quote(name.text))
			}
			named[name.text] = true
			p.blank()
			p.expression() // strictly a literal, but Linguini and others take more
			return
		}
		p.at = start
	}
	if p.expression(); len(named) > 0 {
		p.fail(p.since(start).at, "arguments with names must come last")
	}
}

func (p *fluentParser) digits() (some bool) {
	for ; p.at < len(p.src) && '0' <= p.src[p.at] && p.src[p.at] <= '9'; p.at++ {
		some = true
	}
	return some
}

func (p *fluentParser) number() bool {
	from := p.at
	if p.accept("-"); !p.digits() {
		p.at = from
		return false
	}
	if p.accept(".") && !p.digits() {
		p.unexpected("a digit")
	}
	return true
}

func (p *fluentParser) quoted() bool {
	start := p.at
	if !p.accept(`"`) {
		return false
	}
	for p.fault == nil && !p.accept(`"`) {
		switch from := p.at; {
		case p.atLineEnd():
			p.fail(p.since(start).at, "this text has no closing quote on its line")
		case p.accept(`\\`), p.accept(`\"`), p.accept(`\u`) && p.hex(4), p.accept(`\U`) && p.hex(6):
		case p.src[from] == '\\':
			p.fail(doc.Span{Start: from, End: from + 1}, `Fluent has no such escape; it has \", \\, \uXXXX and \UXXXXXX`)
		default:
			p.at++
		}
	}
	return true
}

func (p *fluentParser) hex(size int) bool {
	return p.at+size <= len(p.src) && strings.Trim(p.src[p.at:p.at+size], "0123456789abcdefABCDEF") == ""
}
