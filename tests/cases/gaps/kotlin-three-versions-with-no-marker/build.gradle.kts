plugins {
    id("com.android.application")
    kotlin("android")
    kotlin("kapt")
}

android {
    namespace = "com.shop.app"
    compileSdk = 34

    defaultConfig {
        applicationId = "com.shop.app"
        minSdk = 24
        targetSdk = 34
        versionCode = 12
        versionName = "1.3.0"
    }

    buildTypes {
        debug {
            isMinifyEnabled = false
            isShrinkResources = false
        }
        release {
            isMinifyEnabled = false
            isShrinkResources = false
        }
    }

    productFlavors {
        create("dev") {
            dimension = "env"
            applicationIdSuffix = ".dev"
            buildConfigField("int", "TIMEOUT", "30")
        }
        create("qa") {
            dimension = "env"
            applicationIdSuffix = ".qa"
            buildConfigField("int", "TIMEOUT", "30")
        }
        create("staging") {
            dimension = "env"
            applicationIdSuffix = ".staging"
            buildConfigField("int", "TIMEOUT", "30")
        }
        create("demo") {
            dimension = "env"
            applicationIdSuffix = ".demo"
            buildConfigField("int", "TIMEOUT", "30")
        }
    }

    buildFeatures {
        buildConfig = true
    }
}

dependencies {
    implementation("androidx.core:core-ktx:1.12.0")
    implementation("androidx.appcompat:appcompat:1.6.1")
    implementation("androidx.room:room-runtime:2.6.0")
    implementation("androidx.room:room-ktx:2.6.0")
    implementation("com.squareup.retrofit2:retrofit:2.9.0")
    implementation("com.squareup.retrofit2:converter-gson:2.9.0")
    kapt("androidx.room:room-compiler:2.6.0")

    testImplementation("junit:junit:4.13.2")
    testImplementation("io.mockk:mockk:1.13.8")
}

tasks.register<Copy>("copyLint") {
    group = "reporting"
    from("build/reports/lint")
    into("dist/reports")
}

tasks.register<Copy>("copyTests") {
    group = "reporting"
    from("build/reports/tests")
    into("dist/reports")
}
