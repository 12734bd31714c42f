// The playground, as a visitor uses it. The parts share one server and one browser. To run some of the tests:
// node --test-name-pattern=WORDS tests/web/page.test.mjs
import "./page/answers.mjs";
import "./page/editing.mjs";
import "./page/keeping.mjs";
import "./page/playing.mjs";
import "./page/rules.mjs";
