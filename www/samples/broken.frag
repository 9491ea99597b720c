#version 450

layout(set = 0, binding = 0) uniform sampler2D albedoMap;
layout(push_constant) uniform Scene {
    vec4 fogColour;
    vec3 lightDirection;
    float fogDensity;
    float shininess;
} scene;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 toEye;
layout(location = 0) out vec4 colour;

void main() {
    vec3 n = normalize(normal);
    float diffuse = max(dot(n, scene.lightDirection), 0.0);
    vec3 mirrored = reflect(-scene.lightDirection, n);
    float specular = pow(max(dot(mirrored, normalize(toEye)), 0.0), scene.shininess);
    vec4 lit = texture(albedoMap, uv) * diffuse + specular;
    float visibility = exp(-scene.fogDensity * length(toEye));
    colour = mix(scene.fogColour, lit, visibility);
}
