package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
)

// formulaErrors are what a failed formula leaves in an exported file, in each
// language of Excel, less those that an earlier line has.
const formulaErrors = `
#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #GETTING_DATA
#NV #ZAHL! #BEZUG! #WERT! #ÜBERLAUF! #KALK!
#NOM? #NUL! #NOMBRE! #VALEUR! #PROPAGATION! #EPARS!
#¡DIV/0! #N/D #¿NOMBRE? #¡NULO! #¡NUM! #¡REF! #¡VALOR! #¡DESBORDAMIENTO!
#NOME? #NULO! #NÚM! #VALOR! #DESPEJAR!
#NULLO! #RIF! #VALORE! #ESPANSIONE!
#DEEL/0! #DELING.DOOR.0! #N/B #NAAM? #LEEG! #GETAL! #VERW! #WAARDE! #OVERLOPEN!
#ДЕЛ/0! #Н/Д #ИМЯ? #ПУСТО! #ЧИСЛО! #ССЫЛКА! #ЗНАЧ! #ПЕРЕНОС! #ВЫЧИСЛ!
#DZIEL/0! #N/D! #NAZWA? #ZERO! #LICZBA! #ADR! #ARG!
#DĚLENÍ_NULOU! #NENÍ_K_DISPOZICI #NÁZEV? #ČÍSLO! #ODKAZ! #HODNOTA!
#ZÉRÓOSZTÓ! #HIÁNYZIK #NÉV? #NULLA! #SZÁM! #HIV! #ÉRTÉK!
#DIVISION/0! #SAKNAS! #NAMN? #SKÄRNING! #OGILTIGT! #REFERENS! #VÄRDEFEL!
#I/T #NAVN? #REFERENCE! #VÆRDI! #VERDI!
#JAKO/0! #PUUTTUU! #NIMI? #TYHJÄ! #LUKU! #VIITTAUS! #ARVO!
#SAYI/0! #YOK #AD? #BOŞ! #SAYI! #BAŞV! #DEĞER!
#ΔΙΑΙΡ./0! #Δ/Υ #ΟΝΟΜΑ? #ΚΕΝΟ! #ΑΡΙΘ! #ΑΝΑΦ! #ΤΙΜΗ!
#スピル! #溢出!`

// isFormulaError also knows LibreOffice's numbered errors, such as "Err:502".
func isFormulaError(text string) bool {
	if strings.HasPrefix(text, "#") {
		return strings.Contains(formulaErrors, text) && slices.Contains(strings.Fields(formulaErrors), text)
	}
	word, code, _ := strings.Cut(text, ":")
	return len(code) == 3 && code[0] == '5' && isDigits(code) && slices.Contains([]string{"Err", "Err ", "Fehler", "Ошибка"}, word)
}

func errorCell(c cell) cell {
	c.fault = fmt.Sprintf("this cell holds the error %s; fix its formula", doc.Quote(c.text))
	return c
}
