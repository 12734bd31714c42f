# Installs what lint.sh and run.sh need, on Debian. The npm packages go in target/web-tools.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/apt.sh

command -v chromium > /dev/null || apt_install chromium fonts-dejavu-core
command -v npm > /dev/null || apt_install nodejs npm
npm install --silent --no-audit --no-fund --no-package-lock --save-exact --prefix target/web-tools \
    eslint@9.9.1 @eslint/js@9.9.1 typescript@7.1.2 @types/node@20.19.43 playwright-core@1.66.1
