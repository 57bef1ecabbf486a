#!/bin/sh
# Builds dist/gospark-shell-VERSION-OS-ARCH.tar.gz, for this machine or for GOOS and GOARCH.
# An archive for this machine is unpacked elsewhere and tried before the script succeeds.
#
# usage: cmd/gospark-shell/release.sh [VERSION]
set -eu
cd "$(dirname "$0")/../.."
version=${1:-$(git describe --tags --always --dirty)}
target=$(go env GOOS)-$(go env GOARCH)
name=gospark-shell-$version-$target
program=gospark-shell$(go env GOEXE)

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name" "$stage/trial" dist
go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/$program" ./cmd/gospark-shell
cp -R ./*.md docs examples "$stage/$name"
find "$stage/$name/examples" -name '*.go' -delete

# The licence and notices of Go, and of each module that is linked in.
{
	echo "go $(go env GOROOT)"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/gospark-shell | sort -u
} | while read -r module folder; do
	licences=$stage/$name/licences/$module
	mkdir -p "$licences"
	find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS \) \
		-exec install -m 644 {} "$licences" \;
	[ -n "$(ls "$licences")" ] || { echo "$module has no licence file" >&2; exit 1; }
done
tar -czf "dist/$name.tar.gz" -C "$stage" "$name"

if [ "$target" = "$(go env GOHOSTOS)-$(go env GOHOSTARCH)" ]; then
	tar -xzf "dist/$name.tar.gz" -C "$stage/trial"
	(cd "$stage/trial/$name" && "./$program" examples/wordcount.gos >/dev/null)
fi
echo "dist/$name.tar.gz"
