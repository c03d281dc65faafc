package fight

import (
	"fmt"
	"math/rand/v2"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

// Dice decide all that is left to chance.
type Dice interface {
	// Roll returns a whole number from 0 to sides-1. The purpose is the label of
	// the gate or the effect, else the id of its entry, or "target" in a selector.
	Roll(purpose string, sides int64) int64
}

// ChanceSides is the die of a chance and of random(). Low rolls succeed.
const ChanceSides = million

// SeededDice roll the same on every platform. The PCG can be saved with a fight.
type SeededDice struct{ rand.PCG }

// NewDice returns the dice for a seed.
func NewDice(seed, stream uint64) *SeededDice { return &SeededDice{*rand.NewPCG(seed, stream)} }

// Roll implements [Dice].
func (d *SeededDice) Roll(_ string, sides int64) int64 { return rand.New(&d.PCG).Int64N(sides) } //nolint:gosec // a game's dice

// A recorder notes what its dice roll.
type recorder struct {
	Dice
	rolls []int64
}

func (r *recorder) Roll(purpose string, sides int64) int64 {
	r.rolls = append(r.rolls, r.Dice.Roll(purpose, sides))
	return r.rolls[len(r.rolls)-1]
}

// A replay gives recorded rolls again, and then the lowest.
type replay []int64

func (r *replay) Roll(_ string, sides int64) (roll int64) {
	if len(*r) > 0 {
		roll, *r = (*r)[0], (*r)[1:]
	}
	return min(max(roll, 0), sides-1)
}

// chance rolls for something. What is certain, either way, takes no roll.
func (f *Fight) chance(p num.Rat, lines []calc.Line, fr *frame) bool {
	if p.Sign() <= 0 || p.Cmp(num.Int(1)) >= 0 {
		return p.Sign() > 0
	}
	won := units(f.dice.Roll(fr.name, ChanceSides)).Cmp(p) < 0
	f.emit(Event{Kind: Rolled, Actor: fr.owner, Source: fr.name, Amount: p, Won: won, Lines: lines})
	return won
}

// addDice adds random(), which is from 0 up to but not including 1, and
// roll(least, most), which is whole. A formula of the game's own keeps its name.
func addDice(funcs map[string]*expr.Func) {
	for _, fn := range []*expr.Func{{Name: "random", Call: random}, {Name: "roll", Params: []string{"least", "most"}, Call: roll}} {
		if funcs[fn.Name] == nil {
			funcs[fn.Name] = fn
		}
	}
}

func rollDie(m *expr.Machine, sides int64) int64 {
	f := m.Host.(*calc.Scene).Host.(*Fight) // only a fight runs programs that have the dice
	return f.dice.Roll(f.rolling, sides)
}

func random(m *expr.Machine, _ []expr.Value) (expr.Value, error) {
	return expr.Number(units(rollDie(m, ChanceSides))), nil
}

func roll(m *expr.Machine, args []expr.Value) (expr.Value, error) {
	least, err1 := args[0].Num()
	most, err2 := args[1].Num()
	sides, whole := most.Sub(least).Add(num.Int(1)).Int64()
	if err1 != nil || err2 != nil || !least.IsInt() || !whole || sides < 1 {
		return expr.Value{}, expr.Refusal(fmt.Sprintf("roll takes two whole numbers, the smaller first, not %s and %s", args[0].Describe(), args[1].Describe()))
	}
	return expr.Number(least.Add(num.Int(rollDie(m, sides)))), nil
}
