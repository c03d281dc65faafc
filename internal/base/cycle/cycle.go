// Package cycle finds the cycles in a graph, such as formulas that call each other.
//
// It is one depth-first walk, in the order of the nodes and their links, so the
// same data gives the same cycles. What a cycle means, and how it is reported, is the
// caller's business.
package cycle

import "iter"

// A Link leads from one node to another. At says where it is written.
type Link[Node comparable, Place any] struct {
	From, To Node
	At       Place
}

// Find yields a cycle for each link that leads back into the walk, so a graph
// without those links would have none. Each link of a cycle leads to the next,
// and the last to the first. A cycle is good only until the next is yielded.
func Find[Node comparable, Place any](nodes []Node, links func(Node) []Link[Node, Place]) iter.Seq[[]Link[Node, Place]] {
	const left = -1 // in place of a depth, for a node that the walk is done with
	return func(yield func([]Link[Node, Place]) bool) {
		var path []Link[Node, Place]
		depths := map[Node]int{}
		var visit func(Node) bool
		visit = func(n Node) (more bool) {
			if depth, seen := depths[n]; seen {
				return depth == left || yield(path[depth:])
			}
			depths[n] = len(path)
			for _, link := range links(n) {
				if path = append(path, link); !visit(link.To) {
					return false
				}
				path = path[:len(path)-1]
			}
			depths[n] = left
			return true
		}
		for _, n := range nodes {
			if !visit(n) {
				return
			}
		}
	}
}
