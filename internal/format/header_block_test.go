package format

import (
	"fmt"
	"testing"
)

func TestARowOfTypesIsNoEntry(t *testing.T) {
	src := Source{Name: "t.csv"}
	expectRows(t, src, "id,name,tags\nInt32,string,List<string>\n1,axe,a\n", `[{id:1,name:"axe",tags:"a"}]`)
	expectRows(t, src, "id,base\nint,number\nfloat,number\n", `[{id:"int",base:"number"},{id:"float",base:"number"}]`)
	expectRows(t, src, "id,name\nint,Intellect\n2,Wit\n", `[{id:"int",name:"Intellect"},{id:2,name:"Wit"}]`)
}

func TestRowsThatDescribeTheColumnsAreNoEntries(t *testing.T) {
	for name, headerBlock := range map[string]string{
		"types, then descriptions":    "id,name,cost\nint,string,int\nSerial,Shown name,Gold\n",
		"descriptions, then types":    "id,name,cost\n番号,名前,値段\nint,string,int\n",
		"descriptions above all":      "编号,名称,价格\nid,name,cost\nint,string,int\n",
		"descriptions over the names": "编号,名称,价格\nid,name,cost\n",
		"an id in both rows":          "ID,名称,价格\nid,name,cost\n",
		"no types":                    "id,name,cost\nНомер,Имя,Цена\n",
		"who exports them":            "id,name,cost\nint,text,int#range=1\ncs,c,s\n编号,名称,价格\n",
		"a type of the game's own":    "id,name,cost\nint,item.Name,long\n",
	} {
		t.Run(name, func(t *testing.T) {
			expectRows(t, Source{Name: "t.csv"}, headerBlock+"1,Axe,3\n2,Bow,4\n", `[{id:1,name:"Axe",cost:3},{id:2,name:"Bow",cost:4}]`)
		})
	}
	expectRows(t, Source{Name: "t.csv"}, "key,en\nstring,string\n键,英文\nhi,1.10\n", `[{key:"hi",en:"1.10"}]`)
}

func TestDescriptionsNeedNoNumbersUnderThem(t *testing.T) {
	for _, headerBlock := range []string{"id,name\n编号,名称\n", "编号,名称\nid,name\n"} {
		expectRows(t, Source{Name: "t.csv"}, headerBlock+"axe,斧\nbow,弓\n", `[{id:"axe",name:"斧"},{id:"bow",name:"弓"}]`)
	}
}

func TestAColumnWithNoNameGoesByItsDescription(t *testing.T) {
	expectRows(t, Source{Name: "t.csv"}, "ID,名称,备注\nid,name,\n1,Idle,待机\n", `[{id:1,name:"Idle",备注:"待机"}]`)
}

func TestAnUnusualFirstEntryIsKept(t *testing.T) {
	src := Source{Name: "t.csv"}
	expectRows(t, src, "id,en\nstring,string\nBig Axe,Chop\nbow,Shoot\n", `[{id:"Big Axe",en:"Chop"},{id:"bow",en:"Shoot"}]`)
	expectRows(t, src, "id,name,hp\n村民,村民,\nrat,鼠,2\n", `[{id:"村民",name:"村民"},{id:"rat",name:"鼠",hp:2}]`)
}

func TestARowThatMayDescribeTheColumnsIsReportedUntilTheManifestSays(t *testing.T) {
	for _, c := range []struct{ table, lead, at, first, rest string }{
		{"key,ru\nstring,string\nДа,Да\nno,Нет\n", "Да", "3:1: error: [0].key", `{key:"Да",ru:"Да"}`, `{key:"no",ru:"Нет"}`},
		{"id,zh\nstring,string\n编号,名称\n空手,空手\naxe,斧\n", "空手", "4:1: error: [0].id", `{id:"空手",zh:"空手"}`, `{id:"axe",zh:"斧"}`},
		{"key,en\nkey,Key\nno,No\n", "key", "2:1: error: [0].key", `{key:"key",en:"Key"}`, `{key:"no",en:"No"}`},
		{"id,cost\nstring,int\naxe,TBD\nbow,4\n", "axe", "3:5: error: [0].cost", `{id:"axe",cost:"TBD"}`, `{id:"bow",cost:4}`},
		{"id,hp\nThe item,Its health\nrat,1\n", "The item", "2:10: error: [0].hp", `{id:"The item",hp:"Its health"}`, `{id:"rat",hp:1}`},
		{"id,hp\nВолк,нет\n2,20\n", "Волк", "2:1: error: [0].id", `{id:"Волк",hp:"нет"}`, `{id:2,hp:20}`},
	} {
		saying := func(header bool) Source {
			return Source{Name: "t.csv", Layout: &Layout{HeaderRows: map[string]bool{c.lead: header}}}
		}
		both := "[" + c.first + "," + c.rest + "]"
		expectRows(t, Source{Name: "t.csv"}, c.table, both, fmt.Sprintf(
			`t.csv:%s: this row could be an entry or part of the header; add "rows": {%q: "entry"} or "rows": {%[2]q: "header"} to the kind [schema]`, c.at, c.lead))
		expectRows(t, saying(false), c.table, both)
		expectRows(t, saying(true), c.table, "["+c.rest+"]")
	}
}

func TestAColumnTypedAsAListAsksForItsSplit(t *testing.T) {
	expectRows(t, Source{Name: "t.csv"}, "id,drops\nint,int[]\n1,7|8\n", `[{id:1,drops:"7|8"}]`,
		`t.csv:1:4: warning: this column has the type "int[]", but its cells are not split; add "split": {"drops": "|"} to the kind [schema]`)
}
