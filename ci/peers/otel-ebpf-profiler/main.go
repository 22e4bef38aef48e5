// A collector with only the OpenTelemetry eBPF profiler and the file exporter in it. It takes the
// command line of the released otelcol-ebpf-profiler.
package main

import (
	"os"

	"github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/provider/envprovider"
	"go.opentelemetry.io/collector/confmap/provider/fileprovider"
	"go.opentelemetry.io/collector/confmap/provider/yamlprovider"
	"go.opentelemetry.io/collector/otelcol"
	"go.opentelemetry.io/collector/service/telemetry/otelconftelemetry"
	profiler "go.opentelemetry.io/ebpf-profiler/collector"
)

// Set by the linker.
var version string

func components() (factories otelcol.Factories, err error) {
	factories.Telemetry = otelconftelemetry.NewFactory()
	if factories.Receivers, err = otelcol.MakeFactoryMap(profiler.NewFactory()); err == nil {
		factories.Exporters, err = otelcol.MakeFactoryMap(fileexporter.NewFactory())
	}
	return factories, err
}

func main() {
	sources := confmap.ResolverSettings{ProviderFactories: []confmap.ProviderFactory{
		fileprovider.NewFactory(), envprovider.NewFactory(), yamlprovider.NewFactory(),
	}}
	command := otelcol.NewCommand(otelcol.CollectorSettings{
		BuildInfo:              component.BuildInfo{Command: "otelcol-ebpf-profiler", Version: version},
		Factories:              components,
		ConfigProviderSettings: otelcol.ConfigProviderSettings{ResolverSettings: sources},
	})
	if command.Execute() != nil {
		os.Exit(1)
	}
}
