# Lints all the JavaScript, and checks the types of the package and the page. It needs tools.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=target/web-tools

cp tests/web/eslint.config.mjs $tools
$tools/node_modules/.bin/eslint --config $tools/eslint.config.mjs examples tests
$tools/node_modules/.bin/tsc --project tests/web/tsconfig.json
