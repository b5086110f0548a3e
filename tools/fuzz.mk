# `make fuzz`; included by the Makefile.
FUZZ_TOOLS := $(call conda_tools,fuzz)
ATHERIS := $(call python_tools,fuzz)
FUZZ := $(BUILD)/fuzz
SECONDS := 60
FUZZ_OPTIONS = -max_total_time=$(SECONDS) -timeout=5 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/

.PHONY: fuzz

# Each reader starts from the samples in a folder of tb/.
fuzz: $(FUZZ_TOOLS)/installed $(ATHERIS)/installed
	CMAKE_PREFIX_PATH=$(FUZZ_TOOLS) cmake --fresh -S tb/fuzz -B $(FUZZ) -G Ninja \
	  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER=$(FUZZ_TOOLS)/bin/clang++
	cmake --build $(FUZZ)
	set -e; for job in script:scripts litmus:litmus log:logs shard:logs coverage:logs row:fuzz/rows trace:traces; do \
	  reader=$${job%:*}; mkdir -p $(FUZZ)/$$reader; echo "Fuzzing the $$reader reader"; \
	  HEARTH_READER=$$reader $(FUZZ)/readers_fuzz $(FUZZ_OPTIONS) $(FUZZ)/$$reader tb/$${job#*:}; \
	done
	@mkdir -p $(FUZZ)/config; echo "Fuzzing the configuration reader"
	PYTHONPATH=tools $(ATHERIS)/bin/python -B tb/fuzz/config_fuzz.py $(FUZZ_OPTIONS) $(FUZZ)/config configs
