import 'package:flutter/material.dart';

class WeatherCard extends StatelessWidget {
  const WeatherCard({super.key, required this.celsius});

  final double celsius;

  String get label {
    return '${celsius.round()} °C';
  }

  @override
  Widget build(BuildContext context) {
    return Card(child: Text(label));
  }
}
