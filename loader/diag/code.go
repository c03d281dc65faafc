package diag

// A Code names a kind of finding. A code keeps its meaning in every release.
type Code string

// Faults in files and their entries.
const (
	Syntax       Code = "syntax"        // a file does not parse
	DuplicateKey Code = "duplicate-key" // an object has a key twice
	DuplicateID  Code = "duplicate-id"  // two entries of a kind share an id
	MissingID    Code = "missing-id"    // an entry has no usable id
	UnknownField Code = "unknown-field" // the schema has no such field
	Schema       Code = "schema"        // a value does not fit the schema, or the schema is broken
	UnknownRef   Code = "unknown-ref"   // a reference names no entry
	StalePath    Code = "stale-path"    // a path is out of date, though the engine finds the file by its uid
	Meta         Code = "meta"          // a Unity asset has no .meta file, or the reverse
	Unused       Code = "unused"        // nothing refers to an entry
	Rule         Code = "rule"          // a rule of the manifest does not hold
	Unpicked     Code = "unpicked"      // a misspelt word keeps an entry out of every kind
	Conflict     Code = "conflict"      // two mods disagree, so their order decides
	Limit        Code = "limit"         // the input is past one of contentc's limits
)

// Faults in the manifest.
const (
	Manifest   Code = "manifest"    // contentc.json is wrong
	NoFiles    Code = "no-files"    // a glob matches no file
	UnusedPath Code = "unused-path" // a path matches nothing, so it checks nothing
	Expression Code = "expression"  // an expression does not parse, or cannot be computed
)

// Faults that would break players' saves.
const (
	Migration   Code = "migration"    // a migration is wrong, or cannot be applied to a save
	Frozen      Code = "frozen"       // a released migration was edited or removed
	SaveBreak   Code = "save-break"   // a released id is gone, and no migration renames or removes it
	RetiredID   Code = "retired-id"   // a new entry takes an id that a migration renames away
	SaveVersion Code = "save-version" // a save has no version, or one that the game cannot migrate
)

// Faults in numbers, and in the text that states them.
const (
	Cycle      Code = "cycle"      // something depends on itself
	Example    Code = "example"    // a formula does not give what its example says
	Range      Code = "range"      // a number is outside what it is declared to be
	Unsolvable Code = "unsolvable" // a system of equations has no solution, has many, or is not linear
	TextDrift  Code = "text-drift" // text states another number than the game uses

	Translation Code = "translation" // a translation is lacking, or disagrees with its source
)

// Faults found by testing, simulating, building and the baseline.
const (
	Test          Code = "test"           // a check in the project's tests does not hold
	Band          Code = "band"           // a simulated result is outside its scenario's band
	Generate      Code = "generate"       // something cannot be put into an engine's language
	StaleBaseline Code = "stale-baseline" // a record in contentc.baseline is no longer needed
)
