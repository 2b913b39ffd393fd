"""No test, and no notebook that a test runs, writes a learner's record unless it asks to."""

import os

os.environ["LECTURELIB_RECORD"] = "off"
# Tests run lessons' cells outside a kernel too. There plt.show() must neither open a window nor warn that it cannot.
os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
