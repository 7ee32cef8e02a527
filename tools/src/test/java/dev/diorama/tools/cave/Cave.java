package dev.diorama.tools.cave;

import dev.diorama.annotations.TraitModule;
import dev.diorama.trait.TraitStep;
import java.util.List;

// docs:begin tools-steps
@TraitModule
public interface Cave {
    List<TraitStep> STEPS = List.of(new TraitStep("Lantern", 1, fields -> fields.rename("oil", "fuel")));
}
// docs:end tools-steps
