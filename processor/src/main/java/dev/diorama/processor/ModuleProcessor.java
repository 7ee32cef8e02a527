package dev.diorama.processor;

import com.google.auto.service.AutoService;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import dev.diorama.annotations.TraitSchema;
import dev.diorama.processor.declared.ModuleModel;
import dev.diorama.processor.emit.IndexEmitter;
import dev.diorama.processor.emit.SceneSchemaEmitter;
import dev.diorama.processor.emit.TraitSchemaEmitter;
import dev.diorama.processor.read.Compilation;
import dev.diorama.processor.read.Diagnostics;
import dev.diorama.processor.read.Misuse;
import dev.diorama.processor.read.ModuleReader;
import dev.diorama.processor.read.TraitReader;
import dev.diorama.processor.read.UnresolvedType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Writes the index and the schemas of each {@code @TraitModule}. They depend on every trait.
 *
 * <p>It asks for the tokens rather than the records, since a token carries its trait's schema. A record's class file has
 * lost its docs.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes({"dev.diorama.annotations.TraitSchema", "dev.diorama.annotations.TraitModule"})
public final class ModuleProcessor extends AbstractProcessor {
    private final Set<String> known = new TreeSet<>();
    private final Map<String, ModuleModel> indexed = new HashMap<>();
    private Compilation compilation;
    private ClassOutput output;
    private List<String> earlier;

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        compilation = new Compilation(environment);
        output = new ClassOutput(environment);
        earlier = output.read();
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        compilation.enter(round);
        Set<TypeElement> found =
                ElementFilter.typesIn(round.getElementsAnnotatedWithAny(Set.of(Trait.class, TraitModule.class)));
        found.forEach(type -> known.add(type.getQualifiedName().toString()));
        round.getElementsAnnotatedWith(TraitSchema.class).stream()
                .flatMap(carrier -> ModuleReader.traitOf(Compilation.typeAround(carrier)).stream())
                .forEach(type -> known.add(type.getQualifiedName().toString()));
        earlier.stream()
                .filter(name ->
                        compilation.find(name).filter(output::isCompiledHere).isPresent())
                .forEach(known::add);
        earlier = List.of();
        try {
            if (round.processingOver() && !round.errorRaised()) {
                export();
            } else if (!round.processingOver() && found.stream().noneMatch(this::bringsAnotherRound)) {
                index();
            }
        } catch (UnresolvedType notYet) {
            // A later round may resolve it. If none does, the compiler reports the missing symbol.
        } catch (IOException e) {
            processingEnv
                    .getMessager()
                    .printMessage(
                            Diagnostic.Kind.ERROR,
                            Misuse.CANNOT_WRITE.tag() + " A module's files cannot be written: " + e.getMessage());
        }
        return false;
    }

    /** A trait's token starts another round, in which other processors' traits may still arrive. */
    private boolean bringsAnotherRound(TypeElement type) {
        return TraitReader.isTrait(compilation, type)
                && TraitReader.read(compilation, type, new Diagnostics()).isPresent();
    }

    private void index() throws IOException {
        ModuleReader reader = reader();
        for (TypeElement module : reader.modules()) {
            Optional<ModuleModel> model = reader.read(module, new Diagnostics());
            if (model.isPresent()
                    && indexed.putIfAbsent(module.getQualifiedName().toString(), model.get()) == null) {
                IndexEmitter.emit(model.get(), types()).writeTo(processingEnv.getFiler());
            }
        }
    }

    private void export() throws IOException {
        ModuleReader reader = reader();
        Diagnostics diagnostics = new Diagnostics();
        for (TypeElement module : reader.modules()) {
            Optional<ModuleModel> model = reader.read(module, diagnostics);
            ModuleModel written = indexed.get(module.getQualifiedName().toString());
            if (model.isPresent() && written != null && !written.equals(model.get())) {
                diagnostics.add(
                        module,
                        Misuse.GENERATED_LATE,
                        "Another processor generated a trait after "
                                + written.index().simpleName()
                                + " was written. Generate it in a build of its own, or in the first round of one that also has traits in source.");
            }
            if (model.isPresent() && diagnostics.isEmpty()) {
                ModuleModel.Schemas schemas = reader.schemas(model.get());
                String baseName = "META-INF/diorama/" + module.getSimpleName();
                output.writeResource(baseName + ".schema.json", TraitSchemaEmitter.file(schemas), types());
                output.writeResource(baseName + ".scene.schema.json", SceneSchemaEmitter.file(schemas), types());
            }
        }
        output.write(types());
        diagnostics.report(processingEnv.getMessager());
    }

    private ModuleReader reader() {
        List<TypeElement> types = types();
        return new ModuleReader(
                compilation,
                types.stream().filter(ModuleReader::isModule).toList(),
                types.stream()
                        .filter(type -> TraitReader.isTrait(compilation, type))
                        .toList());
    }

    private List<TypeElement> types() {
        return known.stream()
                .flatMap(name -> compilation.find(name).stream())
                .filter(type -> ModuleReader.isModule(type) || TraitReader.isTrait(compilation, type))
                .toList();
    }
}
