.PHONY: demo pictures

demo: all
	@scripts/demo $(BUILD)/hitmask $(BUILD)/demo

# Redraws docs/pictures by running the pages' own samples.
pictures: all
	python3 -B scripts/shell_samples.py $(BUILD)/hitmask docs/pictures docs/tool.md docs/questions.md
