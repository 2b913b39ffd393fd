"""The marker runs a notebook as Jupyter does. On awkward ones it must see the values that a real kernel ends with."""

import ast
import contextlib

import pytest
from jupyter_client.manager import start_new_kernel

from lecturelib.homework.key import Task
from lecturelib.homework.process import Crew, Limits
from lecturelib.homework.remote import Remote
from lecturelib.homework.submission import Cell, Submission
from lecturelib.practice.judge.running import Failed, Unfinished

# Each is a notebook's cells. It may leave a number in `answer`, and a function of one number in `f`.
AWKWARD = {
    "in place, in a function": ["t = np.ones(2)\ndef step(t):\n    t -= 0.25", "step(t)", "answer = t"],
    "in place, afterward": ["answer = np.ones(2)", "def step(t): t *= 3\nstep(answer)"],
    "an alias": ["answer = np.zeros(2)\nother = answer", "other[1] = 4"],
    "copyto": ["answer = np.zeros(2)", "np.copyto(answer, [1, 2])"],
    "an out argument": ["answer = np.ones(2)", "np.add(answer, 2, out=answer)"],
    "global": ["def work():\n    global answer\n    answer = 7", "work()"],
    "globals()": ["globals()['answer'] = 8"],
    "exec": ["exec('answer = 9')"],
    "a list that grows": ["answer = []", "for i in range(3):\n    answer.append(i)"],
    "a walrus": ["print(answer := 2.5)"],
    "unpacking": ["_, (answer, _) = 1, (2, 3)"],
    "an annotation": ["answer: float = 1.5"],
    "a loop's variable": ["for answer in range(4): pass"],
    "a with": ["import contextlib\nwith contextlib.nullcontext(6) as answer: pass"],
    "an import as": ["from math import pi as answer"],
    "two tries": ["answer = 1", "answer = 2"],
    "augmented": ["answer = 1", "answer += 2", "answer *= 5"],
    "one space": [" answer = 3"],
    "an indented def": ["    def f(x):\n        return 2 * x"],
    "a tab": ["\tdef f(x):\n\t\treturn 3 * x"],
    "blank lines and then an indent": ["\n\n  answer = 4\n  def f(x): return x + 1"],
    "pasted prompts": [">>> answer = 5\n>>> def f(x):\n...     return -x"],
    "pasted IPython prompts": ["In [1]: answer = 6"],
    "Windows line ends": ["def f(x):\r\n    return x ** 2\r\nanswer = f(3)"],
    "a Greek name": ["θ = 0.5\nanswer = θ * 3"],
    "a semicolon": ["a = 2; answer = a ** 3;"],
    "a continued line": ["answer = 1 + \\\n    2"],
    "a modulo at a line's start": ["answer = (17\n% 5)"],
    "a magic in a string": ["s = '''\n%time\n!ls\n'''\nanswer = len(s)"],
    "display in a loop": ["answer = 0\nfor i in range(3):\n    display(i)\n    answer += i"],
    "display in the function": ["def f(x):\n    display(x)\n    return x / 2"],
    "rich display": ["from IPython.display import Math, clear_output\nclear_output()\ndisplay(Math('x'))\nanswer = 2"],
    "%time": ["%time answer = 0.471"],
    "%%time": ["%%time\nanswer = 1.25\ndef f(x): return x - 1"],
    "%%capture": ["%%capture\nprint('x')\nanswer = 11"],
    "%timeit": ["answer = 1\n%timeit -n1 -r1 answer = 2"],
    "%%writefile": ["answer = 1\ndef f(x): return x", "%%writefile old.py\nanswer = 2\ndef f(x): return 0"],
    "a module of their own": ["%%writefile helper_of_mine.py\ndef f(x): return 5 * x", "from helper_of_mine import f"],
    "%run": ["%%writefile mine.py\nanswer = 12", "%run mine.py"],
    "%%script false": ["def f(x): return x", "%%script false --no-raise-error\ndef f(x): return 0"],
    "%%markdown": ["answer = 1", "%%markdown\nanswer = 2"],
    "%matplotlib": ["%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\nanswer = 3"],
    "%load_ext": ["%load_ext autoreload\n%autoreload 2\nanswer = 4"],
    "%precision": ["%precision 2\nanswer = 1 / 3"],
    "%config": ["%config InlineBackend.figure_format = 'retina'\nanswer = 5"],
    "an unknown magic": ["answer = 1\n%nothing\nanswer = 2"],
    "a shell line": ["!echo hello\nanswer = 6"],
    "a shell line in a function": ["def f(x):\n    !echo hello\n    return x + 5"],
    "help": ["np.mean?", "answer = 7"],
    "the last output": ["6 * 7", "answer = _"],
    "get_ipython": ["get_ipython().run_line_magic('time', 'answer = 8')"],
    "await": ["import asyncio\nawait asyncio.sleep(0)\nanswer = 9"],
    "an error above": ["1 / 0", "answer = 1"],
    "an error below in the cell": ["answer = 1\n1 / 0\nanswer = 2"],
    "an error above in the cell": ["1 / 0\nanswer = 2\ndef f(x): return x"],
    "a syntax error in the cell": ["answer = 1", "answer = 2\nprint('oops'"],
    "an assertion": ["def f(x): return x\nassert f(1) == 2\nanswer = 3"],
    "SystemExit": ["answer = 1\nraise SystemExit\nanswer = 2", "def f(x): return answer"],
    "a caught error": ["try:\n    import absent_here\nexcept ImportError:\n    answer = 4"],
    "a main guard": ["if __name__ == '__main__':\n    answer = 5"],
    "dead code": ["answer = 1\nif False:\n    answer = 2\n    def f(x): return 0"],
    "a seed set far above": ["np.random.seed(0)", "np.random.rand(3)", "answer = np.random.rand()"],
    "a generator drawn from": ["rng = np.random.default_rng(1)", "rng.normal()", "answer = rng.normal()"],
    "a later global": ["k = 2\ndef f(x): return k * x", "k = 3"],
    "a shadowed builtin": ["def f(x): return sum([x, x])", "sum = 0"],
    "a lambda": ["f = lambda x: x + 0.5"],
    "a decorator": ["def twice(g): return lambda x: 2 * g(x)", "@twice\ndef f(x): return x"],
    "a class": ["class F:\n    def __call__(self, x): return 4 * x\nf = F()"],
    "a dataclass": ["from dataclasses import dataclass\n@dataclass\nclass P:\n    a: float\nanswer = P(2).a"],
    "a pickled function": ["import pickle\ndef g(x): return x + 2\nf = pickle.loads(pickle.dumps(g))"],
    "a star import": ["from numpy import *", "def f(x): return exp(x)"],
    "a file": ["open('n.txt', 'w').write('13')", "answer = int(open('n.txt').read())"],
    "much printing": ["for i in range(3000): print(i)\nanswer = i"],
}
REPORT = """
def _seen():
    try: value = float(f(1.5))
    except Exception: value = None
    return np.ravel(answer).astype(float).tolist() if 'answer' in globals() else None, value
"""


@pytest.fixture(scope="module")
def in_a_kernel(tmp_path_factory):
    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("kernel")))

    def run(code, **options):
        return client.execute_interactive(code, output_hook=lambda _: None, stop_on_error=False, timeout=120, **options)

    def ending(cells):
        for code in ["%reset -f", "import numpy as np", *cells]:
            run(code)
        reply = run(REPORT, user_expressions={"seen": "repr(_seen())"})
        return ast.literal_eval(ast.literal_eval(reply["content"]["user_expressions"]["seen"]["data"]["text/plain"]))

    yield ending
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def in_the_marker(cells):
    crew, number, value = Crew(Limits(seconds=120)), None, None
    tasks = [Task("drill", "odds", "answer"), Task("exercise", "f", "f")]
    with crew.turn, contextlib.closing(Remote(Submission([*map(Cell, cells)], None), tasks, crew)) as remote:
        remote.run(range(len(cells)))
        remote.begin_task()
        with contextlib.suppress(Unfinished):
            number = [float(each) for each in remote.text("answer").split(";")]
        with contextlib.suppress(Unfinished, Failed):
            value = float(remote.call("f", [1.5]).value)
    return number, value


# Every fifth runs by default, and all with the slow tests.
@pytest.mark.parametrize(
    "name", [name if i % 5 == 0 else pytest.param(name, marks=pytest.mark.slow) for i, name in enumerate(AWKWARD)]
)
def test_the_marker_sees_what_a_kernel_ends_with(in_a_kernel, name):
    assert in_the_marker(AWKWARD[name]) == in_a_kernel(AWKWARD[name])


def test_the_comparison_has_values_to_compare(in_a_kernel):
    assert len(AWKWARD) >= 60
    assert in_a_kernel(["answer = [1, 2]", "def f(x): return 2 * x"]) == ([1, 2], 3)
