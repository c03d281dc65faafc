// Package lazy puts off work that every start of the program would otherwise pay for.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns a function that compiles a regular expression at its first call.
func Pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
