"""usage: python -m rank CASE...

Runs one rank's cases. A failure ends it at once: its clean-up would wait for the other ranks, which
wait for it in the failed case.
"""

import os
import traceback
import unittest


class EndAtFirstFailure(unittest.TextTestResult):
    def addError(self, test, error):
        os.write(2, f"{test} failed:\n{''.join(traceback.format_exception(*error))}".encode())
        os._exit(1)

    addFailure = addError

    def addSubTest(self, _test, subtest, error):
        if error:
            self.addError(subtest, error)


unittest.main(module=None, testRunner=unittest.TextTestRunner(resultclass=EndAtFirstFailure))
