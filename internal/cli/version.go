package cli

import (
	"fmt"
	"runtime/debug"
)

func (a *app) version() string {
	if a.env.Version != "" {
		return a.env.Version
	}
	info, _ := debug.ReadBuildInfo()
	return builtVersion(info)
}

// builtVersion returns the module's version, which for a clone the toolchain
// makes from the commit. Where it recorded only the commit, that will do.
func builtVersion(info *debug.BuildInfo) string {
	const unversioned = "(devel)"
	if info == nil {
		return unversioned
	}
	if v := info.Main.Version; v != "" && v != unversioned {
		return v
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	switch commit := settings["vcs.revision"]; {
	case commit == "":
		return unversioned
	case settings["vcs.modified"] == "true":
		return fmt.Sprintf("%.12s+dirty", commit)
	default:
		return fmt.Sprintf("%.12s", commit)
	}
}
