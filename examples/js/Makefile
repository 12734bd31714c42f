# Packs the npm package into $(PACKAGES). `make files` only gathers what goes in it.

top := ../..
PACKAGES ?= $(top)/target/packages
files := $(top)/target/npm

# tests/ports/tools.sh leaves a Rust there that can build for WebAssembly.
export PATH := $(abspath $(top)/target/tools/bin):$(PATH)

.PHONY: package files

package: files
	echo "export default \"$$(base64 < $(files)/gridplay.wasm | tr -d '\n')\";" > $(files)/wasm-as-text.mjs
	mkdir -p "$(PACKAGES)"
	npm pack --silent --pack-destination "$(PACKAGES)" $(files)

files:
	$(MAKE) -C $(top) library RUST_TARGET=wasm32-unknown-unknown
	rm -rf $(files)
	mkdir -p $(files)
	cp package.json README.md gridplay.mjs gridplay.d.mts development.mjs $(files)
	cp $(top)/target/wasm32-unknown-unknown/release/gridplay.wasm $(files)
