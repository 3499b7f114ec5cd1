// An aircraft's skin. Its livery is worked out for each pixel from the edges of its shapes, so it is
// sharp from the cockpit, and blends to its mean colour far off.

#import bevy_pbr::{
    mesh_bindings::mesh,
    mesh_view_bindings::view,
    pbr_functions,
    pbr_types,
    skinning,
}

// Glints are whole while a pixel is narrower than the first of these, in metres, and gone past the second.
const GLINTS_FADE = vec2(0.004, 0.025);
const DISTANT_ROUGHNESS = 0.7;
// A face that is seen edge on is averaged over no more pixels than this, or its marks would be lost.
const WIDEST_FILTER = 3.0;
const TOW_M = 0.004;
// A ghost glows in a colour that neither sky nor grass has. It is clearest where it is seen square on,
// and thickens far off, where it would otherwise be lost.
const GHOST_GLOW = vec3(0.42, 0.2, 0.9);
const GHOST_OPACITY = vec2(0.3, 0.8);
// In the workshop: covering that is seen through, square on and edge on; and the tint of the chosen part.
const CLEAR_OPACITY = vec2(0.12, 0.4);
const CHOSEN_TINT = vec3(1.0, 0.5, 0.05);

struct Shape {
    colour: vec3<f32>,
    is_round: f32,
    // Roughness, metal, reflectance and weave.
    finish: vec4<f32>,
    // Two pairs of opposite edges, one to a column.
    edges: mat4x4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<storage, read> shapes: array<Shape>;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(6) joints: vec4<u32>,
    @location(7) weights: vec4<f32>,
    @location(8) swell: vec4<f32>,
    @location(9) place: vec4<f32>,
    @location(10) coat: vec3<f32>,
}

// Far off a triangle is smaller than a pixel, and values taken at the pixel's middle would be from well outside it.
struct Point {
    @builtin(position) clip: vec4<f32>,
    // With the width of a pixel there.
    @location(0) @interpolate(perspective, centroid) world: vec4<f32>,
    // With 1, to divide all three by: Mesa's software renderer scales them wrongly at a triangle's edge.
    @location(1) @interpolate(perspective, centroid) normal: vec4<f32>,
    @location(2) @interpolate(perspective, centroid) place: vec4<f32>,
    @location(3) place_at_middle: vec4<f32>,
    @location(4) @interpolate(flat) shapes_and_flags: vec3<u32>,
}

@vertex
fn vertex(in: Vertex) -> Point {
    let world_from_model = skinning::skin_model(in.joints, in.weights, in.instance);
    let world = (world_from_model * vec4(in.position, 1.0)).xyz;
    let pixel_m = 2.0 * (view.clip_from_world * vec4(world, 1.0)).w / (view.clip_from_view[1][1] * view.viewport.w);
    // Anything thinner would fall between the samples. It grows only the thin way, so its span stays true.
    let lacking_m = max(in.coat.z * pixel_m / 2.0 - in.swell.w, 0.0);

    var out: Point;
    out.clip = view.clip_from_world * (world_from_model * vec4(in.position + in.swell.xyz * lacking_m, 1.0));
    out.world = vec4(world, pixel_m);
    out.normal = vec4((world_from_model * vec4(in.normal, 0.0)).xyz, 1.0);
    out.place = in.place;
    out.place_at_middle = in.place;
    out.shapes_and_flags = vec3(vec2<u32>(in.coat.xy), mesh[in.instance].flags);
    return out;
}

// The share of a pixel that is within a shape. `at` changes by `right` and `down` across the pixel.
fn coverage(shape: Shape, at: vec4<f32>, right: vec4<f32>, down: vec4<f32>) -> f32 {
    var inside = at * shape.edges;
    var pixel = abs(right * shape.edges) + abs(down * shape.edges);
    if shape.is_round > 0.5 {
        let radius = length(inside.xy);
        pixel = vec4(vec2(dot(pixel.xy, abs(inside.xy)) / max(radius, 1e-6)), pixel.zw);
        inside = vec4(1.0 - radius, 1.0 + radius, inside.zw);
    }
    let within = saturate(0.5 + inside / max(pixel, vec4(1e-7)));
    let pairs = saturate(within.xz + within.yw - 1.0);
    return pairs.x * pairs.y;
}

// From 0 to 1: whether the tow that is on top here runs one way or the other, in a two-by-two twill.
fn twill(flat_m: vec2<f32>, pixel_m: f32) -> f32 {
    let tow = floor(vec2(flat_m.x + flat_m.y, flat_m.x - flat_m.y) / TOW_M);
    return mix(step(0.4, fract((tow.x + tow.y) / 4.0)), 0.5, smoothstep(0.15 * TOW_M, 0.6 * TOW_M, pixel_m));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4<f32> {
    let world = in.world / in.normal.w;
    let place = in.place / in.normal.w;
    let pixel_m = world.w;
    let steps = array(dpdx(in.place_at_middle), dpdy(in.place_at_middle));
    let footprint_m = max(length(steps[0].xy), length(steps[1].xy));
    let narrowing = min(1.0, WIDEST_FILTER * pixel_m / max(footprint_m, 1e-9));
    let share = place.z / place.w;
    let at = vec4(place.xy, max(share, 0.0), 1.0);
    let right = narrowing * vec4(steps[0].xy, (steps[0].z - share * steps[0].w) / place.w, 0.0);
    let down = narrowing * vec4(steps[1].xy, (steps[1].z - share * steps[1].w) / place.w, 0.0);

    var colour = vec3(0.0);
    var finish = vec4(0.0);
    for (var index = in.shapes_and_flags.x; index < in.shapes_and_flags.y; index++) {
        let shape = shapes[index];
        let covered = coverage(shape, at, right, down);
        colour = mix(colour, shape.colour, covered);
        finish = mix(finish, shape.finish, covered);
    }
    colour += 0.025 * finish.w * twill(place.xy, footprint_m);

    // A glint that is smaller than a pixel would twinkle, so it is spread out: with distance, and on a tight curve.
    let normal = normalize(in.normal.xyz + vec3(1e-9));
    let distant = smoothstep(GLINTS_FADE.x, GLINTS_FADE.y, pixel_m);
    let spread = max(DISTANT_ROUGHNESS * distant, min(0.8 * sqrt(length(fwidth(normal))), 0.5));

    var surface = pbr_types::pbr_input_new();
    surface.material.base_color = vec4(colour, 1.0);
    surface.material.perceptual_roughness = max(finish.x, spread);
    surface.material.metallic = finish.y * (1.0 - distant);
    surface.material.reflectance = vec3(finish.z * (1.0 - 0.7 * distant));
    surface.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    surface.flags = in.shapes_and_flags.z;
    surface.frag_coord = in.clip;
    surface.world_position = vec4(world.xyz, 1.0);
    surface.world_normal = normal;
    surface.N = normal;
    surface.V = pbr_functions::calculate_view(surface.world_position, false);
    let edge_on = 1.0 - abs(dot(normal, surface.V));
#ifdef CHOSEN
    surface.material.base_color = vec4(mix(colour, CHOSEN_TINT, 0.3 + 0.6 * edge_on * edge_on * edge_on), 1.0);
    surface.material.emissive = vec4(0.15 * CHOSEN_TINT, 0.0);
#endif
#ifdef CLEAR
    let opacity_of_covering = mix(CLEAR_OPACITY.x, CLEAR_OPACITY.y, pow(edge_on, 4.0));
    surface.material.base_color = vec4(mix(surface.material.base_color.rgb, vec3(0.8), 0.4), opacity_of_covering);
#endif
#ifdef GHOST
    let opacity = mix(GHOST_OPACITY.x, GHOST_OPACITY.y, max(edge_on * edge_on * edge_on, 0.7 * distant));
    surface.material.base_color = vec4(vec3(0.15 + 0.3 * dot(colour, vec3(0.333))), opacity);
    surface.material.emissive = vec4(GHOST_GLOW / opacity, 0.0);
#endif
    return pbr_functions::main_pass_post_lighting_processing(surface, pbr_functions::apply_pbr_lighting(surface));
}
