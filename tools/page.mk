# `make test-page`; included by the Makefile.
BROWSER := $(call conda_tools,browser)

.PHONY: test-page

test-page: $(call python_tools,browser)/installed $(BROWSER)/installed all
	HEARTH=$(BUILD)/hearth BROWSER_PREFIX=$(BROWSER) PYTHONDONTWRITEBYTECODE=1 \
	  $(<D)/bin/pytest tb/page -p no:cacheprovider --basetemp=$(BUILD)/test-page $(OPTIONS)
