package suggest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/base/suggest"
)

type answer struct {
	Best string
	Sure bool
}

func match(x *suggest.Index, name string) answer {
	m := x.Match(name)
	best, sure := m.Name, m.Confidence >= suggest.Clear
	return answer{best, sure}
}

func TestMatchPicksTheLikeliestNameOrNone(t *testing.T) {
	sure := func(s string) answer { return answer{s, true} }
	hint := func(s string) answer { return answer{s, false} }
	var silent answer
	long := strings.Repeat("abcdefghij", 100_000)
	for _, tt := range []struct {
		about, name, candidates string
		want                    answer
	}{
		{"itself", "Plate", "plate,Plate", sure("Plate")},
		{"letter case", "PLATE", "plate,plane", sure("plate")},
		{"camel case", "neverLearn", "never_learn,learn", sure("never_learn")},
		{"separators", "back-door key", "back_door.key", sure("back_door.key")},
		{"two styles tie", "max-hp", "maxHP,max_hp", hint("max_hp")},
		{"swap", "plaet", "chain,plate,shield", sure("plate")},
		{"swap beats another letter", "plaet", "plant,plate", hint("plate")},
		{"repeated candidate", "plaet", "plate,plate", sure("plate")},
		{"swap in a short word of a long name", "nova_obr", "nova_orb,nova_bolt", sure("nova_orb")},
		{"swap that opens a short word", "iron_ram", "iron_arm", hint("iron_arm")},
		{"swap in a short name", "era", "ear", hint("ear")},
		{"short word with a near rival", "nova_obr", "nova_orb,nova_oar", hint("nova_orb")},
		{"short word, doubled", "war_good", "war_god", hint("war_god")},
		{"Roman numerals, swapped", "louis_xvi", "louis_xiv", hint("louis_xiv")},
		{"Roman numerals, doubled", "sword_vii", "sword_viii", hint("sword_viii")},
		{"dropped letter", "abilty", "ability,agility", sure("ability")},
		{"two edits", "mutliplers", "multipliers", hint("multipliers")},
		{"two swaps", "hsiedl", "shield", hint("shield")},
		{"plural", "entry", "entries,files", hint("entries")},
		{"another first letter", "dancer", "lancer", hint("lancer")},
		{"word added", "plate_armor", "plate,chain", hint("plate")},
		{"word dropped", "chance", "dodgeChance,damage", hint("dodgeChance")},
		{"word after capitals", "HPRegen", "regen", hint("regen")},
		{"word added and a swap", "txmn_cochnii", "cochini", hint("cochini")},
		{"word that many share", "sword", "iron_sword,long_sword,war_sword", silent},
		{"word too small a part", "of", "book_of", silent},
		{"words reordered", "hp_max", "max_hp,max_mp", hint("max_hp")},
		{"another word", "STR_AC_HE_AMMO", "STR_AC_AP_AMMO", silent},
		{"same ending", "Theology", "Biology,Geology,Ecology", silent},
		{"bare number", "152", "151,15,1520,a152", silent},
		{"signed number", "-1.5", "1.5,15", silent},
		{"number with a space", "151 ", "151,152", sure("151")},
		{"next of a series", "tier4", "tier1,tier2,tier3", silent},
		{"next of a lettered series", "pos_z", "pos_x,pos_y", silent},
		{"the only number", "rounds_x5", "rounds_x50", hint("rounds_x50")},
		{"numbers split elsewhere", "map_1_10", "map_11_0", hint("map_11_0")},
		{"typo within a series", "clas_12", "class_11,class_12,class_13", sure("class_12")},
		{"digit for a letter", "av84", "av8r", hint("av8r")},
		{"short, doubled", "idd", "id,at", hint("id")},
		{"short, swapped", "di", "id,at", hint("id")},
		{"short, next key", "mim", "min,max", hint("min")},
		{"short, another word", "fox", "box", silent},
		{"two letters", "hp", "mp,xp,h", silent},
		{"one letter", "x", "y,xp", silent},
		{"accents", "epee", "épée", sure("épée")},
		{"decomposed accents", "e\u0301pe\u0301e", "épée", sure("épée")},
		{"invisible space", "pla\u200bte", "plate", sure("plate")},
		{"Greek case", "ΞΙΦΟΣ", "ξίφος", sure("ξίφος")},
		{"Cyrillic swap", "Кольчгуа", "кольчуга,кольцо", sure("кольчуга")},
		{"Japanese", "ファイアボル", "ファイアボール,アイス", sure("ファイアボール")},
		{"Chinese, another word", "火球", "水球", silent},
		{"broken UTF-8", "pla\xffte", "plate", sure("plate")},
		{"empty", "", ",a", silent},
		{"only separators", "__", "_,a", silent},
		{"very long, one edit", long + "xy" + long, long + "yx" + long, sure(long + "yx" + long)},
		{"very long, far", "xyz" + long + "abc", "abc" + long + "xyz", silent},
	} {
		t.Run(tt.about, func(t *testing.T) {
			candidates := strings.Split(tt.candidates, ",")
			for range 2 {
				if diff := cmp.Diff(tt.want, match(suggest.NewIndex(candidates), tt.name)); diff != "" {
					t.Errorf("Match (-want +got):\n%s", diff)
				}
				if diff := cmp.Diff(tt.want.Best, suggest.Closest(tt.name, candidates)); diff != "" {
					t.Errorf("Closest (-want +got):\n%s", diff)
				}
				slices.Reverse(candidates)
			}
		})
	}
}

func TestAnswersIgnoreOrderRepeatsAndOtherCallers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "ab", "B", "_", "1", "2", "é", "ж", "з", "火", "\xff", "fire", strings.Repeat("c", 30)}
	names := make([]string, 3000)
	for i := range names {
		for range rng.IntN(7) {
			names[i] += pieces[rng.IntN(len(pieces))]
		}
	}
	candidates := names[:500]
	shuffled := slices.Repeat(candidates, 2)
	rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	x, y := suggest.NewIndex(candidates), suggest.NewIndex(shuffled)
	var wg sync.WaitGroup
	for part := range slices.Chunk(names, 1000) {
		wg.Go(func() {
			for _, name := range part {
				if diff := cmp.Diff(match(x, name), match(y, name)); diff != "" {
					t.Errorf("%q (-in order +shuffled):\n%s", name, diff)
				}
			}
		})
	}
	wg.Wait()
}

// BenchmarkIndex builds an index of 100,000 ids and asks it 200 names.
func BenchmarkIndex(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	word := func() (w string) {
		for range 2 + rng.IntN(3) {
			w += string([]byte{"bcdfghklmnprstvz"[rng.IntN(16)], "aeiou"[rng.IntN(5)]})
		}
		return w
	}
	serial, varied := make([]string, 100_000), make([]string, 100_000)
	for i := range serial {
		serial[i], varied[i] = fmt.Sprintf("class_%06d", i), word()+"_"+word()
	}
	for _, bb := range []struct {
		about string
		ids   []string
		typo  func(id string) string
	}{
		{"serial/typo", serial, func(id string) string { return "clsas" + id[5:] }},
		{"serial/next", serial, func(id string) string { return "class_1" + id[7:] }},
		{"serial/word", serial, func(id string) string { return id + "_old" }},
		{"serial/far", serial, func(id string) string { return "missing" + id[5:] }},
		{"varied/typo", varied, func(id string) string { return id[:2] + id[3:] }},
		{"varied/far", varied, func(string) string { return word() + "_" + word() }},
	} {
		names := make([]string, 200)
		for i := range names {
			names[i] = bb.typo(bb.ids[rng.IntN(len(bb.ids))])
		}
		b.Run(bb.about, func(b *testing.B) {
			for b.Loop() {
				x := suggest.NewIndex(bb.ids)
				for _, name := range names {
					x.Closest(name)
				}
			}
		})
	}
}
