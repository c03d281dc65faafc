package expr

// Apply works out the operation of one node of p, with args in place of the
// node's own. The node must not read or bind a variable.
func (m *Machine) Apply(p *Program, n *Node, args []Value) (Value, error) {
	root := &Node{Op: n.Op, Name: n.Name, Func: n.Func, token: n.token, builtin: n.builtin, pattern: n.pattern, patternCost: n.patternCost}
	for _, arg := range args {
		root.Args = append(root.Args, &Node{Value: arg, token: n.token})
	}
	return m.Eval(&Program{Source: p.Source, Root: root})
}

// Part returns a node of p as a program of its own, only to be evaluated. Its
// variables are all of p's slots, so that a caller can supply what a let
// around the node has bound.
func (p *Program) Part(n *Node) *Program {
	return &Program{Source: p.Source, Root: n, vars: p.slots, slots: p.slots}
}
