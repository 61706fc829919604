$(BUILD)/train: $(call objects,tools/train/*.c) $(LIBRARY)
	$(LINK) -lm
$(BUILD)/match: $(call objects,tools/bench/match.c) $(LIBRARY)
	$(LINK)
