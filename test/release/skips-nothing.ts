import { BROWSER_NAMES } from '../../scripts/build';
import { hasOpenssl3 } from '../harness/certificate';
import { hasCorpus } from '../harness/corpus';
import { BROWSERS } from '../harness/prepare';
import { FORMATS, releasedBuild } from '../harness/releases';

/** A reporter that fails the run at its start where an input is missing, and at its end where a test was skipped. */
export default class SkipsNothing {
  onInit() {
    if (!hasCorpus) throw new Error('The corpus is not in ../shared/corpus.');
    if (!hasOpenssl3) throw new Error('OpenSSL 3 is not installed.');
    if (BROWSERS.length < BROWSER_NAMES.length) throw new Error('BROWSERS leaves a browser out.');
    for (const commit of Object.keys(FORMATS)) for (const browser of BROWSERS) releasedBuild(commit, browser);
  }

  onTestRunEnd(files) {
    for (const { fullName } of files.flatMap(({ children }) => [...children.allTests('skipped')])) {
      console.error(`Skipped: ${fullName}`);
      process.exitCode = 1;
    }
  }
}
