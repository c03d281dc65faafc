package yaml

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// readAnchors lists the file's aliases, and checks the anchors that none uses.
func (r *reader) readAnchors(tops []*yaml.Node) {
	var anchored []*yaml.Node
	anchors, used, aliasedKeys := map[*yaml.Node]doc.Span{}, map[*yaml.Node]bool{}, map[doc.Span]bool{}
	var walk func(n *yaml.Node)
	walk = func(n *yaml.Node) {
		if n.Anchor != "" {
			anchored, anchors[n] = append(anchored, n), r.anchor(n)
		}
		for i, child := range n.Content {
			if walk(child); child.Kind != yaml.AliasNode {
				continue
			}
			a := doc.Alias{Span: r.span(child), Anchor: anchors[child.Alias]}
			switch {
			case n.Kind == yaml.SequenceNode:
				a.Slot = doc.Slot{Holder: r.span(n), Item: i}
			case i%2 == 0:
				aliasedKeys[r.span(child.Alias)] = true
			case n.Content[i-1].Kind != yaml.AliasNode:
				a.Slot = doc.Slot{Holder: r.span(n.Content[i-1])}
			}
			r.file.Aliases, used[child.Alias] = append(r.file.Aliases, a), true
		}
	}
	walk(&yaml.Node{Kind: yaml.SequenceNode, Content: tops})
	for i, a := range r.file.Aliases {
		if aliasedKeys[a.Slot.Holder] { // its span stands for several members
			r.file.Aliases[i].Slot = doc.Slot{}
		}
	}
	for _, n := range anchored {
		if !used[n] && n.Kind == yaml.ScalarNode && n.Style == 0 {
			r.checkUnused(n, anchors[n].Start)
		}
	}
}

// anchor returns where a node's "&name" stands, with the blanks after it.
func (r *reader) anchor(n *yaml.Node) doc.Span {
	start := r.starts[n]
	before, after, _ := strings.Cut(r.file.Source[start:], "&"+n.Anchor)
	return doc.Span{Start: start + len(before), End: len(r.file.Source) - len(strings.TrimLeft(after, " \t"))}
}

// checkUnused reports unquoted text that starts with "&", such as the colour
// code in "&6Golden Axe". YAML takes its first word for an anchor, and drops it.
func (r *reader) checkUnused(n *yaml.Node, start int) {
	plainly, perhaps := lostText(n.Anchor, n.Value)
	if !plainly && !perhaps {
		return
	}
	anchor := "&" + n.Anchor
	at := doc.Span{Start: start, End: start + len(anchor)}
	f := r.file.Errorf(at, diag.Syntax, "%s is lost, since YAML reads it as an anchor; put the text in quotes, or delete the anchor, which nothing uses", doc.Quote(anchor))
	if plainly { // later checks get the text that was meant, and so add no findings
		n.Value = strings.TrimSpace(anchor + " " + n.Value)
		setSpan(n, start, max(at.End, r.span(n).End))
	} else {
		f.Severity = diag.Warning
	}
	r.findings = append(r.findings, f)
}

// lostText reports whether an unused anchor is the start of the unquoted value
// after it, rather than a name such as "base_hp" or "Sword".
func lostText(anchor, value string) (plainly, perhaps bool) {
	const colours = "0123456789abcdefklmnor"

	if kind, _, _ := resolve(value); value != "" && kind != doc.String {
		return colouredWord().MatchString(anchor) && anchor[0] <= '9', false // "&6Level 5", but not "&fSpeed 5"
	}
	coloured := strings.IndexByte(colours, anchor[0]) >= 0
	plainly = colouredWord().MatchString(anchor) || !anchorName().MatchString(anchor) ||
		coloured && colourCode().MatchString(value) ||
		value == "" && 'A' <= anchor[0] && anchor[0] <= 'Z' // "&Quit"
	return plainly, value == "" || coloured && len(anchor) == 1
}

var (
	anchorName   = lazy.Pattern(`^[A-Za-z_$.](?:[\w./:-]*\w)?$`)
	colouredWord = lazy.Pattern(`^[0-9a-fk-or][A-Z]`)
	colourCode   = lazy.Pattern(`(?:^|\W)&[0-9a-fk-or]`)
)
