package dev.diorama.tools.cave;

import dev.diorama.annotations.TraitModule;
import dev.diorama.trait.TraitStep;
import java.util.List;

/** The game that the tools' tests work on. */
@TraitModule
public interface Cave {
    List<TraitStep> STEPS = List.of(new TraitStep("Lantern", 1, fields -> fields.rename("oil", "fuel")));
}
