# Serves the playground on this machine alone. `make site` only gathers its files, for any web server.

PORT ?= 8000
site := ../../target/playground

.PHONY: serve site

serve: site
	python3 -u -m http.server --bind 127.0.0.1 --directory $(site) $(PORT)

site:
	$(MAKE) -C ../js files
	rm -rf $(site)
	mkdir -p $(site)
	cp -R index.html style.css *.mjs answers board controls level ../../target/npm/gridplay.mjs ../../target/npm/gridplay.wasm $(site)
