package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// The linker sets release in `make release`, and commit there and in the Dockerfile, where Go may stamp neither.
var release, commit string

type versionCommand struct{}

func (versionCommand) Run(in *invocation) error {
	_, err := fmt.Fprintln(in.stdout, version())
	return err
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	stamp := map[string]string{}
	for _, setting := range info.Settings {
		stamp[setting.Key] = setting.Value
	}
	source := cmp.Or(commit, stamp["vcs.revision"], "unknown")
	if stamp["vcs.modified"] == "true" {
		source += " with changes"
	}
	return fmt.Sprintf("%s %s, commit %s, built with %s for %s/%s",
		program, cmp.Or(release, info.Main.Version, "(devel)"), source, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
