/** Diorama's annotation processor. */
module dev.diorama.processor {
    requires dev.diorama.annotations;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.palantir.javapoet;
    requires java.compiler;
    requires static org.jspecify;

    provides javax.annotation.processing.Processor with
            dev.diorama.processor.LoopProcessor,
            dev.diorama.processor.ModuleProcessor,
            dev.diorama.processor.TraitProcessor,
            dev.diorama.processor.UsageProcessor;
}
