package suggest

import "sync"

// Limit is how many distinct unknown names get a suggestion. Past that,
// something larger than a typo is wrong, and searching would only be slow.
const Limit = 200

// A Budget holds a run of searches to the [Limit], and remembers their answers.
// The zero Budget is ready, and is safe for concurrent use.
type Budget struct {
	mu      sync.Mutex
	answers map[string]string
}

// Spend returns what search gives for the unknown name that key stands for, or ""
// if the budget has gone on others.
func (b *Budget) Spend(key string, search func() string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	answer, known := b.answers[key]
	if !known && len(b.answers) < Limit {
		if b.answers == nil {
			b.answers = map[string]string{}
		}
		answer = search()
		b.answers[key] = answer
	}
	return answer
}
