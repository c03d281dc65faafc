package adopt

import (
	"math"

	"github.com/contentc/contentc/internal/doc"
)

// A profile gives the share of some entries that have each key. A list that
// stands under an id goes by the keys of its first item.
type profile map[string]float64

func profileOf(entries []doc.Value) profile {
	p := profile{}
	for _, e := range entries {
		for key := range e.Members() {
			p[key]++
		}
		if e.Kind() == doc.List && e.Parent().Kind() == doc.Object {
			for key := range e.Item(0).Members() {
				p["[*]."+key]++
			}
		}
	}
	for key := range p {
		p[key] /= float64(len(entries))
	}
	return p
}

func (p profile) dot(q profile) (sum float64) {
	for key, share := range p {
		sum += share * q[key]
	}
	return sum
}

// similarity is the cosine of two profiles: 1 for the same keys, 0 for none in common.
func (p profile) similarity(q profile) float64 { return p.comparer()(q) }

// comparer returns [profile.similarity] for many comparisons, each of which takes
// time only for the other profile's keys.
func (p profile) comparer() func(profile) float64 {
	pp := p.dot(p)
	return func(q profile) float64 {
		pq := q.dot(p)
		if pq == 0 {
			return 0
		}
		// Rounded, so that the order of a sum cannot tip a comparison.
		return math.Round(1e6*pq/math.Sqrt(pp*q.dot(q))) / 1e6
	}
}
