package prose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/base/num"
)

func numbersOf(t *testing.T, list string) (numbers []Number) {
	t.Helper()
	for text := range strings.FieldsSeq(list) {
		text, name, _ := strings.Cut(text, "@")
		n, err := num.ParseFraction(text)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, Number{Value: n, Name: name})
	}
	return numbers
}

// faults returns each drift as "text→fix", and each unstated number as "unstated n".
func faults(t *testing.T, text, list string) (faults []string) {
	t.Helper()
	numbers := numbersOf(t, list)
	drifts, unstated := Compare(Read(text), numbers)
	for _, d := range drifts {
		faults = append(faults, d.Text+"→"+d.Fix)
	}
	for _, i := range unstated {
		faults = append(faults, "unstated "+numbers[i].Value.String())
	}
	return faults
}

func TestTrueProseTellsAllOfItsNumbers(t *testing.T) {
	for text, numbers := range map[string]string{
		"A 5% chance to stun for 3s.":                               "0.05 3",
		"5 % or 6 percent":                                          "5 0.06",
		"Costs 1,000 gold, or 1,234,567.5.":                         "1000 1234567.5",
		"1.000 Gold, 1,5× Schaden, 0,125 und 2.500,5":               "1000 1.5 0.125 2500.5",
		"10 000 or 2\u202f500":                                      "10000 2500",
		"Levels 1,2,3 and 25, 50":                                   "1 2 3 25 50",
		"Double damage, tripled at night, or half.":                 "2 3 0.5",
		"Strikes twice, ×3, x4 or 5x":                               "2 3 4 5",
		"1 in 3, one in four, 2 out of 5, 1/16":                     "1/3 0.25 0.4 0.0625",
		"a 1 in 20 chance; deals 5 in 8 seconds":                    "20 5 8",
		"two thirds of it, a quarter less, 1½":                      "2/3 0.75 1.5",
		"one and a half times, for three turns":                     "1.5 3",
		"Hits 3-5 times for 10–20% more, in 6s-8s":                  "3 5 1.1 1.2 6 8",
		"10/20/30% and 2/4/6":                                       "0.1 0.2 0.3 2 4 6",
		"33% or 66.7%":                                              "1/3 2/3",
		"+15% damage, -20% speed, −3 armor":                         "1.15 0.8 -3",
		"20% slower and 15% faster":                                 "0.8 1.15",
		"Reduces the cost of spells by 25%.":                        "0.75",
		"Loses 3 armor":                                             "-3",
		"<b>20%</b> [i]slower[/i]":                                  "0.8",
		"um 30% erhöht, 25% de moins":                               "1.3 0.75",
		"[+10]  Strength <for [3] turns> .5 s":                      "10 3 0.5",
		".5 s to cast,\n.25 s to land, ~.75 in all":                 "0.5 0.25 0.75",
		"造成5点伤害":                                                    "5",
		"H2O, 2d6, 3rd, MK-2, v1.2.3 or 1.2.3":                      "",
		"<size=12>[color=#123456]{0} {{1}} &#160;":                  "",
		`%1 %2$s %.1f \C[2] res://ui/16.png`:                        "",
		"A half-elf uses Double Team a third time":                  "",
		"４０ダメージ、２５％の確率、１．５秒、１，０００円":                                 "40 0.25 1.5 1000",
		"造成5，100%命中":                                                "5 1",
		"ضرر ٤٠ بنسبة ٢٥٪, ๓ วินาที":                                "40 0.25 3",
		"消耗MP40，HP25回復、第3章":                                         "40 25",
		"Fires an MP40":                                             "",
		"на 7с, 30 процентов, 3 тыс. монет":                         "7 0.3 3000",
		"%30 ihtimalle, seviye 5 %2,5, +%15, %10-20, yüzde 40":      "0.3 5 0.025 1.15 0.1 0.2 0.4",
		"%1 hits %2 and %4 for %02d, a%20b":                         "",
		"3万、1.5億、2千、1億2500万、3万5千、4万500":                             "30000 150000000 2000 125000000 35000 40500",
		"3천만 골드, 1만 5000, 피해 30만큼":                                  "30000000 15000 30",
		"3-5万、3割、2千米":                                               "30000 50000 0.3 2",
		"2 million or 10k":                                          "2000000 10000",
		"§7Deals §c12 &7or &613&7, &#ff00aa14 &amp; |cffff000015|r": "12 13 14 15",
		"&7 Takes &c20&7% &7less":                                   "0.8",
		"受到的伤害降低20%，护甲减少3":                                          "0.8 -3",
		"На 20% больше урона":                                       "1.2",
		"Mengurangi damage yang diterima sebesar 20%":               "0.8",
		"Schade is 20% lager in de nacht":                           "0.8",
		"O 20% mniej obrażeń, to by było dobre":                     "0.8",
		"Subisci il 20% di danni in meno":                           "0.8",
		"1 in {odds}":                                               "",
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
		{"2%", "0.04 0.5", "2%→; unstated 0.5"},
		{"weighs 4", "14 4.5", "4→; unstated 14"},
		{"at 1/3 or less", "2/3", "1/3→"},
		{"5% for 7 s", "0.05", "7→"},
		{"５５ダメージ", "40", "５５→４０"},
		{"１．５秒", "2.5", "１．５→２．５"},
		{"１５％の確率", "0.25", "１５％→２５％"},
		{"消耗MP55", "40", "55→40"},
		{"на 7с", "3", "7→3"},
		{"%15 ihtimalle", "0.2", "%15→%20"},
		{"%2 şans", "0.03", "%2→%3"},
		{"%5 ihtimalle", "0.06", "%5→%6"},
		{"3万", "45000", "3万→4.5万"},
		{"3万", "3", "3万→"},
		{"3万", "31234", "3万→"},
		{"3万5千", "40000", "3万5千→"},
		{"§c99 damage", "12", "99→12"},
		{"&615&7% chance", "0.2", "15&7%→20&7%"},
		{"Takes 20% damage", "0.8", "20%→80%"},
		{"伤害+20%", "0.8", "+20%→"},
		{"20% mehr Schaden", "0.8", "20%→"},
		{"20% evasion", "0.8", "20%→80%"},
		{"Absorbs 20% incoming fire", "0.8", "20%→80%"},
		{"The Pokémon takes 20% damage", "0.8", "20%→80%"},
		{"three turns", "4", "unstated 4"},
	} {
		if diff := cmp.Diff(c.want, strings.Join(faults(t, c.text, c.numbers), "; ")); diff != "" {
			t.Errorf("%q for %s:\n%s", c.text, c.numbers, diff)
		}
	}
}

func TestNumbersHaveSwappedPlacesOnlyIfTheWordsBesideBothSaySo(t *testing.T) {
	for _, c := range []struct{ text, numbers, want string }{
		{"Deals 3 damage for 10 s", "10@self.damage 3@self.duration", "3→10; 10→3"},
		{"Deals 3 fire damage. Cooldown: 10", "10@self.damage 3@self.cooldown", "3→10; 10→3"},
		{"20% chance of 5% more damage", "0.05@const.chance 0.2@const.bonusDamage", "20%→5%; 5%→20%"},
		{"Deals 10 damage for 3 s", "10@self.damage 3@self.duration", ""},
		{"Deals 10 to one foe and 3 damage to all", "10@self.damage 3@self.splash", ""},
		{"10 damage, and 3 damage for 10 s", "10@self.damage 3@self.tick_damage 10@self.duration 3@self.cooldown", ""},
		{"Damage 10 Range 3 Cost 5", "10@self.damage 3@self.range 5@self.cost", ""},
		{"Adds 10 to range and 3 to damage", "10@self.range 3@self.damage", ""},
		{"Stuns for 5 s, every 3 s", "3@self.duration 5@self.cooldown", ""},
	} {
		if diff := cmp.Diff(c.want, strings.Join(faults(t, c.text, c.numbers), "; ")); diff != "" {
			t.Errorf("%q for %s:\n%s", c.text, c.numbers, diff)
		}
	}
}

func TestAFixIsCertainOnlyWithEvidenceAndNoOtherReading(t *testing.T) {
	for _, c := range []struct {
		text, numbers string
		want          bool
	}{
		{"burns 4% of health", "0.02", true},
		{"Deals 55 damage", "40@self.damage", true},
		{"20% slower", "0.75", true},
		{"Stuns for 1 second", "3@const.stunSeconds", true},
		{"Requires level 10.", "12@self.min_level", true},
		{"10% chance", "12@self.chance", true},
		{"Dodges 4% of blows", "0.05", true},
		{"2次，花费3万金币", "2 40000", true},
		{"花费3万金币", "40000", false},
		{"Requires level 10.", "12@self.damage", false},
		{"Requires level 10. Deals 40 damage.", "40@self.damage 12@self.range", false},
		{"Deals damage 10 times", "12@self.damage", false},
		{"Hits the target and 2 more enemies", "3@self.targets", false},
		{"Heals 10% of health", "12@self.damage", false},
		{"Below 25% health, may stun", "0.3", false},
		{"May stun foes with 25% health or less", "0.3", false},
		{"May stun if health < 25%", "0.3", false},
		{"Ниже 10% здоровья", "0.15", false},
		{"25% chance", "0.3 1000", true},
		{"Lasts 2 minutes", "120", false},
		{"Reaches 30 feet", "6", false},
		{"Blocks 20% of damage", "0.8", false},
		{"Blocks 20% of damage", "0.75", false},
		{"降低20%", "0.25", false},
		{"1.250 Gold", "2", false},
		{"5% chance", "0.2 7", false},
	} {
		drifts, _ := Compare(Read(c.text), numbersOf(t, c.numbers))
		if len(drifts) != 1 || drifts[0].Fix == "" || drifts[0].Certain != c.want {
			t.Errorf("%q for %s: got %+v, want a fix with Certain %t", c.text, c.numbers, drifts, c.want)
		}
	}
}

func TestFiguresLieInOrderAndAFixTellsItsNumber(t *testing.T) {
	pieces := strings.Split("0|1|25|000|.|,| | |%|x|×|-|+|/| in |half|a |third| more| less|{|}|<b>|[|é|\xff|½|s|万|５|％|&|§c", "|")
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
			if _, unstated := Compare(Read(fixed), []Number{n}); len(unstated) > 0 {
				t.Errorf("%q was mended to %q, which does not tell %s", text, fixed, n.Value)
			}
		}
	}
}
