BIN := .venv/bin
# Many tests and benchmarks start pbem afresh, and would otherwise compile all of it each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-long lint install soak fuzz benchmark wording gist calibration handicap mastery

demo: install
	$(BIN)/pbem demo

install:
	@scripts/setup host

test test-long lint soak fuzz benchmark wording gist calibration handicap mastery: tools
test:
	$(BIN)/pytest -q -n auto --maxprocesses 8 -m "not long"

test-long:
	$(BIN)/pytest -q -n auto --maxprocesses 8 -m long

lint:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

soak:
	$(BIN)/python -m tests.soak

fuzz:
	PBEM_FUZZ=20 $(BIN)/pytest -q -n auto -k fuzz

benchmark:
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.archive
	$(BIN)/python -m benchmarks.club
	$(BIN)/python -m benchmarks.listening

wording:
	$(BIN)/python -m benchmarks.wording

gist:
	$(BIN)/python -m pip install --quiet --constraint requirements.txt scikit-learn
	$(BIN)/python -m training.gist

calibration:
	$(BIN)/python -m benchmarks.calibration

handicap:
	$(BIN)/python -m benchmarks.handicap

mastery:
	$(BIN)/python -m benchmarks.mastery

.PHONY: tools
tools:
	@scripts/setup tests
