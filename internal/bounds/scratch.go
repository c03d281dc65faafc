package bounds

// A scratch hands out the short lists of facts that one analysis needs, from memory
// that the next uses again. Facts are large, and allocating them costs more than
// working with them.
type scratch struct{ block []fact }

// facts returns n zero facts, which last until reset.
func (s *scratch) facts(n int) []fact {
	const smallest, largest = 32, 2048 // block
	if len(s.block)+n > cap(s.block) {
		s.block = make([]fact, 0, max(n, smallest, min(2*cap(s.block), largest)))
	}
	start := len(s.block)
	s.block = s.block[:start+n]
	list := s.block[start : start+n : start+n]
	clear(list)
	return list
}

func (s *scratch) reset() { s.block = s.block[:0] }

// with returns vars with other values from a slot on.
func (s *scratch) with(vars []fact, slot int, values ...fact) []fact {
	list := s.facts(max(len(vars), slot+len(values)))
	copy(list, vars)
	copy(list[slot:], values)
	return list
}
