"""Every public name. The package loads them when one is first used."""

from ._benchmark import benchmark as benchmark
from ._functions import Function as Function
from ._generating import generate as generate
from ._hints import Candidate as Candidate
from ._hints import Hint as Hint
from ._hints import Step as Step
from ._hints import hint as hint
from ._inputs import read as read
from ._measuring import canonical as canonical
from ._measuring import depth as depth
from ._measuring import rate as rate
from ._preparing import dedupe as dedupe
from ._preparing import minimise as minimise
from ._preparing import shuffle as shuffle
from ._preparing import split as split
from ._preparing import write as write
from ._report import Report as Report
from ._rows import load as load
from ._scoring import Score as Score
from ._scoring import score as score
from ._searching import search as search
from ._solving import check as check
from ._solving import count as count
from ._solving import solve as solve
from ._verdicts import BadPuzzle as BadPuzzle
