# `make formal`; included by the Makefile.
CLAIMS :=

.PHONY: formal

formal: $(call python_tools,formal)/installed
	$(<D)/bin/python -B tools/formal.py $(BUILD)/formal $(CLAIMS)
