# Installs what lint.sh and run.sh need, on Debian. The npm packages go in target/web-tools.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/apt.sh

command -v chromium > /dev/null || apt_install chromium fonts-dejavu-core
command -v firefox-esr > /dev/null || command -v firefox > /dev/null || apt_install firefox-esr
command -v npm > /dev/null || apt_install nodejs npm
# Playwright 1.66 sends a command that Firefox ESR does not know.
npm install --silent --no-audit --no-fund --no-package-lock --save-exact --prefix target/web-tools \
    eslint@9.9.1 @eslint/js@9.9.1 typescript@7.1.2 @types/node@20.19.43 playwright-core@1.64.1 \
    vite@8.4.6 vite-7@npm:vite@7.3.8 esbuild@0.28.2
