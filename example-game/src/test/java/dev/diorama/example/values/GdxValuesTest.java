package dev.diorama.example.values;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import dev.diorama.world.World;
import org.junit.jupiter.api.Test;

class GdxValuesTest {
    @TraitModule
    interface Sparks {}

    @Trait
    record Spark(@Default("{\"y\": 2}") Vector2 drift, Color tint) {}

    @Test
    void vectorsAndColoursAreColumnsThatShareNothing() {
        World world = World.of(SparksTraits.ALL);
        long spark = world.spawn(entity -> world.add(entity, Spark.class));

        SparkRef.of(world, spark).tint(Color.RED).tintG(0.5f).drift().x = 9;

        assertThat(world.get(spark, Spark.class)).isEqualTo(new Spark(new Vector2(0, 2), new Color(1, 0.5f, 0, 1)));
        assertThat(Color.RED.g).isEqualTo(0f);
    }
}
