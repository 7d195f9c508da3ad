"""The ruleset contract, the table and the dice. Pure: no clock, files or network."""

from pbem.engine.choices import Action, Choices, Piece, Spot
from pbem.engine.orders import BadOrders, Context, EmptyOrder, Fault, Flaw, Line, OrderError, Preview
from pbem.engine.page import Frame, Item, Page, Picture, Query, Section, Stamp
from pbem.engine.ruleset import Outcome, Resignation, Ruleset, Status
from pbem.engine.spec import CARETAKER, COMPUTER, RANDOM, DataFile, Erratum, Form, Option, Seat, Setup, SetupError, Spec
from pbem.engine.table import Choice, Event, Question, Remark, Table

__all__ = [
    "CARETAKER", "COMPUTER", "RANDOM", "Action", "BadOrders", "Choice", "Choices", "Context", "DataFile", "EmptyOrder",
    "Erratum", "Event", "Fault", "Flaw", "Form", "Frame", "Item", "Line", "Option", "OrderError", "Outcome", "Page",
    "Picture", "Piece", "Preview", "Query", "Question", "Remark", "Resignation", "Ruleset", "Seat", "Section", "Setup",
    "SetupError", "Spec", "Spot", "Stamp", "Status", "Table",
]  # fmt: skip
