// padata-to-pprof prints the CPU samples of parca-agent's offline files as one pprof profile.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const usage = "usage: padata-to-pprof FILE.padata[.zst]|FOLDER... >profile.pb.gz"

func filesAt(path string) ([]string, error) {
	status, err := os.Stat(path)
	if err != nil || !status.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".zst"), ".padata") {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, err
}

func convert(paths []string) error {
	output := newOutput()
	for _, path := range paths {
		files, err := filesAt(path)
		if err != nil {
			return err
		}
		for _, file := range files {
			if err := readFile(file, output); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return output.profile.Write(os.Stdout)
}

func main() {
	if len(os.Args) < 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	if err := convert(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "padata-to-pprof:", err)
		os.Exit(2)
	}
}
