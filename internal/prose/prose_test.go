package prose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/num"
)

func numbersOf(t *testing.T, list string) (numbers []Number) {
	t.Helper()
	for text := range strings.FieldsSeq(list) {
		n, err := num.ParseFraction(text)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, Number{Value: n})
	}
	return numbers
}

// faults returns each drift as "text→fix", and each untold number as "untold n".
func faults(t *testing.T, text, list string) (faults []string) {
	t.Helper()
	numbers := numbersOf(t, list)
	drifts, untold := Compare(Read(text), numbers)
	for _, d := range drifts {
		faults = append(faults, d.Text+"→"+d.Fix)
	}
	for _, i := range untold {
		faults = append(faults, "untold "+numbers[i].Value.String())
	}
	return faults
}

func TestTrueProseTellsAllOfItsNumbers(t *testing.T) {
	for text, numbers := range map[string]string{
		"A 5% chance to stun for 3s.":                 "0.05 3",
		"5 % or 6 percent":                            "5 0.06",
		"Costs 1,000 gold, or 1,234,567.5.":           "1000 1234567.5",
		"1.000 Gold, 1,5× Schaden, 0,125 und 2.500,5": "1000 1.5 0.125 2500.5",
		"10 000 or 2\u202f500":                        "10000 2500",
		"Levels 1,2,3 and 25, 50":                     "1 2 3 25 50",
		"Double damage, tripled at night, or half.":   "2 3 0.5",
		"Strikes twice, ×3, x4 or 5x":                 "2 3 4 5",
		"1 in 3, one in four, 2 out of 5, 1/16":       "1/3 0.25 0.4 0.0625",
		"a 1 in 20 chance; deals 5 in 8 seconds":      "20 5 8",
		"two thirds of it, a quarter less, 1½":        "2/3 0.75 1.5",
		"one and a half times, for three turns":       "1.5 3",
		"Hits 3-5 times for 10–20% more, in 6s-8s":    "3 5 1.1 1.2 6 8",
		"10/20/30% and 2/4/6":                         "0.1 0.2 0.3 2 4 6",
		"33% or 66.7%":                                "1/3 2/3",
		"+15% damage, -20% speed, −3 armor":           "1.15 0.8 -3",
		"20% slower and 15% faster":                   "0.8 1.15",
		"Reduces the cost of spells by 25%.":          "0.75",
		"Loses 3 armor":                               "-3",
		"<b>20%</b> [i]slower[/i]":                    "0.8",
		"um 30% erhöht, 25% de moins":                 "1.3 0.75",
		"[+10]  Strength <for [3] turns> .5 s":        "10 3 0.5",
		".5 s to cast,\n.25 s to land, ~.75 in all":   "0.5 0.25 0.75",
		"造成5点伤害":                                      "5",
		"H2O, 2d6, 3rd, MK-2, v1.2.3 or 1.2.3":        "",
		"<size=12>[color=#123456]{0} {{1}} &#160;":    "",
		`%1 %2$s %.1f \C[2] res://ui/16.png`:          "",
		"A half-elf uses Double Team a third time":    "",
		"1 in {odds}":                                 "",
	} {
		if got := faults(t, text, numbers); got != nil {
			t.Errorf("%q for %s: %q", text, numbers, got)
		}
	}
}

func TestDriftIsOneFaultWithAFixOnlyIfClear(t *testing.T) {
	for _, c := range []struct{ text, numbers, want string }{
		{"burns 2%, leaves 1", "0.04 1", "2%→4%"},
		{"burns 2% for 3 s", "0.04 5", "2%→4%; 3→5"},
		{"2% now and 2% later", "0.04", "2%→4%; 2%→4%"},
		{"95% of the time", "0.05", "95%→5%"},
		{"reduced to 95%", "0.05", "95%→5%"},
		{"20% faster", "0.8", "20%→"},
		{"20% faster", "-0.2", "20%→"},
		{"-15%", "1.15", "-15%→"},
		{"+3", "-3", "+3→"},
		{"-3", "3", "-3→"},
		{"+15%", "1.2", "+15%→+20%"},
		{"20% slower", "0.75", "20%→25%"},
		{"45% slower", "0.6", "45%→"},
		{"5%", "7", "5%→7%"},
		{"13%", "0.125", "13%→12.5%"},
		{"33%", "0.333", "33%→33.3%"},
		{"66%", "2/3", "66%→67%"},
		{"1,000 gold", "12500", "1,000→12,500"},
		{"1,000 gold", "1", "1,000→1"},
		{"1,5× Schaden", "1.25", "1,5×→1,25×"},
		{"1 in 3", "0.25", "1 in 3→1 in 4"},
		{"1.5,25", "2 25", "1.5→"},
		{"0 in 3", "0.25", "0 in 3→"},
		{"one in three", "0.25", "one in three→"},
		{"double damage", "3", "double→"},
		{"3-5 hits", "3 6", "5→6"},
		{"2% and 3%", "0.04 0.05", "2%→; 3%→"},
		{"2%", "0.04 0.5", "2%→; untold 0.5"},
		{"weighs 4", "14 4.5", "4→; untold 14"},
		{"at 1/3 or less", "2/3", "1/3→"},
		{"5% for 7 s", "0.05", "7→"},
		{"three turns", "4", "untold 4"},
	} {
		if diff := cmp.Diff(c.want, strings.Join(faults(t, c.text, c.numbers), "; ")); diff != "" {
			t.Errorf("%q for %s:\n%s", c.text, c.numbers, diff)
		}
	}
}

func TestFiguresLieInOrderAndAFixTellsItsNumber(t *testing.T) {
	pieces := strings.Split("0|1|25|000|.|,| | |%|x|×|-|+|/| in |half|a |third| more| less|{|}|<b>|[|é|\xff|½|s", "|")
	random := rand.New(rand.NewPCG(1, 2))
	numbers := numbersOf(t, "0 1 -3 0.04 0.8 1.15 1/3 1250")
	for range 20_000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		figures, end := Read(text), 0
		for _, f := range figures {
			if f.Start < end || f.End <= f.Start {
				t.Fatalf("%q: %q overlaps another figure", text, f.Text)
			}
			end = f.End
		}
		n := numbers[random.IntN(len(numbers))]
		if drifts, _ := Compare(figures, []Number{n}); len(drifts) == 1 && drifts[0].Fix != "" {
			d := drifts[0]
			fixed := text[:d.Start] + d.Fix + text[d.End:]
			if _, untold := Compare(Read(fixed), []Number{n}); len(untold) > 0 {
				t.Errorf("%q was mended to %q, which does not tell %s", text, fixed, n.Value)
			}
		}
	}
}
